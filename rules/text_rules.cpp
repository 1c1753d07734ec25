#include "kempe/rules/text_rules.hpp"

#include <algorithm>
#include <cassert>
#include <chrono>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <utility>

#include "kempe/core/conflicts.hpp"
#include "kempe/core/text.hpp"
#include "kempe/rules/engines/cases.hpp"
#include "kempe/rules/engines/kept_swaps.hpp"
#include "kempe/rules/engines/lemmas.hpp"
#include "kempe/rules/language/matcher.hpp"
#include "kempe/rules/text_step.hpp"
#include "kempe/rules/text_words.hpp"

namespace kempe {
namespace {

// Some seconds. The text of a rule puts no bound on its cost, so this one does.
constexpr long kMatchEffort = 5'000'000;

// Not if it asks for another `count(grid)`.
bool is_for_grid(const language::Form& form, const Geometry& geometry) {
  const auto size_of = [&](language::TermId id) -> std::optional<int> {
    if (form.terms[id].op == language::Op::kGrid) return geometry.cell_count();
    return form.terms[id].op == language::Op::kEmpty ? std::optional(0) : std::nullopt;
  };
  return std::ranges::none_of(form.conditions, [&](language::TermId id) {
    const language::Term& term = form.terms[id];
    if (term.op != language::Op::kAtMost) return false;
    const std::optional<int> left = size_of(term.left);
    const std::optional<int> right = size_of(term.right);
    return left && right && *left > *right + term.number;
  });
}

// Throws InputError if the rule has no meaning there.
void require_fit(const language::TextRule& rule, const Geometry& geometry) {
  const auto draws = [](const language::Form& form) { return !form.diagram.empty(); };
  if (!geometry.is_square() && std::ranges::any_of(rule.forms, draws)) {
    require_plain(geometry, fmt::format("the rule '{}' has a diagram, and so", rule.name));
  }
  if (rule.assumes_unique() && !houses_every_cell(geometry)) {
    throw InputError(fmt::format(
        "the rule '{}' assumes one solution, which a rule written as text can do only where each cell is in a house",
        rule.name));
  }
}

// The matchers of a rule on one geometry, but for the forms that are too large for it.
struct Prepared {
  Prepared(const language::TextRule& rule, GeometryPtr own, const Deadline& deadline) : geometry(std::move(own)) {
    require_fit(rule, *geometry);
    for (const language::Form& form : rule.forms) {
      if (!is_for_grid(form, *geometry)) continue;
      try {
        if (!board) board.emplace(geometry);
        matchers.emplace_back(&form, language::Matcher(form, *board, deadline));
      } catch (const InputError&) {
        // The geometry has too many houses, or a diagram too many images on it.
        is_too_large = true;
      }
    }
  }

  GeometryPtr geometry;
  std::optional<language::Board> board;
  std::vector<std::pair<const language::Form*, language::Matcher>> matchers;
  bool is_too_large = false;
};

// The rule, the form and the board live as long as the finder does.
struct TextMatch {
  const language::TextRule* rule = nullptr;
  const language::Form* form = nullptr;
  const language::Board* board = nullptr;
  language::Binding binding;
  std::vector<language::Members> told;  // the value of each set in the sentence

  language::Evaluation evaluate(const Position& position, StepSink& sink) {
    language::Evaluation values(*form, *board, position, binding, sink.deadline(), [&sink] { sink.spend(); });
    assert(values.meets_conditions());
    told.reserve(form->sentence.size());
    for (const auto& [text, term] : form->sentence) {
      told.push_back(term == language::kNoTerm ? language::Members() : values.value(term));
    }
    return values;
  }
  std::string words(const Truths& truths) const { return match_words(*rule, *form, *board, told, truths); }
};

template <class Cells>
std::optional<Lemma> lemma_of_match(const TextMatch& match, Justifier<Cells>& justifier, Candidates escapes) {
  std::optional<Deduction> premises = justifier.lemma(escapes);
  if (!premises) return std::nullopt;
  const auto why = [match, truths = premises->truths](const Position& /*position*/) { return match.words(truths); };
  return one_line_lemma(match.rule->name, std::move(escapes), std::move(premises->truths), std::move(premises->closed),
                        why);
}

// The escapes of a lemma that alone removes all the victims, or none.
Candidates escapes_behind(const language::Form& form, const language::Evaluation& values, const Position& position,
                          const Candidates& victims) {
  for (const language::OneOf& lemma : form.lemmas) {
    Candidates escapes = values.escapes(lemma);
    const auto is_removed = [&](Candidate victim) { return conflicts_with_all(position.geometry(), victim, escapes); };
    if (!escapes.empty() && std::ranges::all_of(victims, is_removed)) return escapes;
  }
  return {};
}

// A match is one pattern, whose reasons only its author knows. But it is shown how it leads into closed systems, and a
// lemma has a line with its escapes. A match whose swap breaks a constraint concludes nothing.
template <class Cells>
Deduction deduction_of_match(const Grid<Cells>& grid, StepSink& sink, TextMatch match) {
  const Position& position = grid.position();
  language::Evaluation values = match.evaluate(position, sink);
  Candidates place = values.placements();
  std::erase_if(place, [&](Candidate each) { return position.is_filled(each.cell); });
  Candidates victims = values.victims();
  Justifier justifier(grid, sink, grounds_of(*match.form, *match.board, position, values));
  Candidates escapes = place.empty() ? escapes_behind(*match.form, values, position, victims) : Candidates();
  if (!escapes.empty()) {
    std::optional<Lemma> lemma = lemma_of_match(match, justifier, std::move(escapes));
    if (!lemma) return {};
    Deduction found{.remove = std::move(victims)};
    cite_lemma(found, *lemma);
    found.explain = [lemma = std::move(*lemma)](const Position& now) {
      Explanation explanation{.reason = lemma_with_article(lemma)};
      lemma.state(now, explanation);
      return explanation;
    };
    return found;
  }
  std::optional<Deduction> justified = justifier.deduction(std::move(place), std::move(victims));
  if (!justified) return {};
  Deduction found = std::move(*justified);
  if (match.form->assumes_unique) {
    return told_by_cases(std::move(found), [match = std::move(match)](const Position& now, const Deduction& own) {
      // The truths alone may do, as they always do for a bivalue universal grave.
      const std::string means = own.closed.empty() ? fillings_reason(now, own) : "the puzzle having one solution";
      return means + ", as " + match.words(own.truths);
    });
  }
  found.explain = [match = std::move(match), truths = found.truths](const Position& /*now*/) {
    return Explanation{match.words(truths)};
  };
  return found;
}

// Shared by all threads.
class TextFinder {
 public:
  explicit TextFinder(language::TextRule rule) : rule_(std::move(rule)) {}

  template <class Cells>
  void find(const Grid<Cells>& grid, StepSink& sink) {
    for_each_match(grid.position(), sink, std::nullopt,
                   [&](TextMatch match) { sink.add(deduction_of_match(grid, sink, std::move(match))); });
  }

  template <class Cells>
  void offer(const Grid<Cells>& grid, StepSink& sink) {
    const Position& position = grid.position();
    const auto is_filled = [&](Candidate each) { return position.is_filled(each.cell); };
    std::set<Candidates> offered;
    for_each_match(position, sink, language::LemmaSearch{kMostEscapes}, [&](TextMatch match) {
      language::Evaluation values = match.evaluate(position, sink);
      Justifier justifier(grid, sink, grounds_of(*match.form, *match.board, position, values));
      for (const language::OneOf& lemma : match.form->lemmas) {
        const Candidates escapes = values.escapes(lemma);
        if (escapes.empty() || std::ssize(escapes) > kMostEscapes || std::ranges::any_of(escapes, is_filled)) continue;
        if (offered.contains(escapes)) continue;
        if (std::optional<Lemma> found = lemma_of_match(match, justifier, escapes)) {
          offered.insert(escapes);
          sink.offer(std::move(*found));
        }
      }
    });
  }

 private:
  void for_each_match(const Position& position, StepSink& sink, std::optional<language::LemmaSearch> lemmas,
                      const std::function<void(TextMatch)>& use) {
    const Prepared& prepared = prepared_for(position.shared_geometry(), sink.deadline());
    if (prepared.is_too_large) sink.mark_cut_short();
    if (!prepared.board) return;
    const language::Board* const board = &*prepared.board;
    const language::MatchOptions options{.on_choice = [&] { sink.spend(); }, .lemmas = std::move(lemmas)};
    for (const auto& [form, matcher] : prepared.matchers) {
      const auto visit = [&, own = form](const language::Binding& binding) {
        use({&rule_, own, board, binding});
        return !sink.satisfied();
      };
      if (!matcher.match(position, visit, options)) return;
    }
  }

  const Prepared& prepared_for(const GeometryPtr& geometry, const Deadline& deadline) {
    std::unique_lock lock(mutex_, std::try_to_lock);
    while (!lock && !lock.try_lock_for(std::chrono::milliseconds(50))) deadline.throw_if_passed();
    for (const Prepared& prepared : prepared_) {
      const Geometry& own = *prepared.geometry;
      if (&own == geometry.get()) return prepared;
      // A program that makes its own geometries may give two of them one name.
      if (own.has_same_rules(*geometry) && own.house_names() == geometry->house_names() &&
          own.name() == geometry->name())
        return prepared;
    }
    return prepared_.emplace_back(rule_, geometry, deadline);
  }

  language::TextRule rule_;
  std::timed_mutex mutex_;
  std::deque<Prepared> prepared_;
};

}  // namespace

Rule runnable(const language::TextRule& text) {
  const auto finder = std::make_shared<TextFinder>(text);
  const Finder offer([finder](const auto& grid, StepSink& sink) { finder->offer(grid, sink); });
  return {.name = text.name,
          .summary = text.summary.empty() ? "written as text in " + text.origin : text.summary,
          .assumes_unique = text.assumes_unique(),
          .effort = kMatchEffort,
          .find = Finder([finder](const auto& grid, StepSink& sink) { finder->find(grid, sink); }),
          .offer = text.forms.front().lemmas.empty() ? Finder() : offer,
          .places_several = true};
}

}  // namespace kempe
