// The bivalue universal grave: were each open cell left with two candidates and each digit with two places in each
// house, any solution would have a second one in the candidates that it does not use. With one solution the grave
// therefore has none, and an extra candidate holds. For the same reason the step needs no closed entry: uniqueness
// only predicts that the cells' own truths will do, and a search over them finds the ones to cite.

#include "kempe/rules/engines/candidate_words.hpp"
#include "kempe/rules/engines/cases.hpp"
#include "kempe/rules/engines/escapes.hpp"
#include "kempe/rules/engines/kept_swaps.hpp"
#include "kempe/rules/engines/lemmas.hpp"
#include "kempe/rules/engines/truth_search.hpp"
#include "kempe/uniqueness/escape_sets.hpp"

namespace kempe {
namespace {

enum class Extras { kOne, kMany };

// Adds the lines that go on from the last one, which says that an escape holds.
using FollowUp = std::function<void(const Position&, Explanation&)>;

// The truth's digit lies in the two cells that have the escapes. Whichever lacks it has an escape.
void add_locked_digit(const Position& position, Truth locked, Explanation& explanation) {
  const Geometry& geometry = position.geometry();
  const Candidates escapes = explanation.lines.front().then;
  for (const Candidate place : position.candidates_of(locked)) {
    Inference line{.then = escapes, .truths = {locked}, .uses = {0}};
    std::erase_if(line.then, [&](Candidate escape) { return escape.cell != place.cell; });
    line.then.push_back(place);
    line.text =
        fmt::format("one of {} has an extra digit, and the other has {}. So {}", cell_list(geometry, cells_of(escapes)),
                    truth_name(geometry, locked), one_holds_words(geometry, line.then));
    explanation.add(std::move(line));
  }
}

// Those of the truths that cannot hold without an escape, or none if all can.
template <class Cells>
Truths unfillable(const Grid<Cells>& grid, StepSink& sink, Truths truths, const Candidates& escapes) {
  TruthSearch<Cells> search(grid, sink, std::move(truths));
  for (const Candidate escape : escapes) search.forbid(escape);
  return search.minimise({}, {escapes.front()}) ? search.truths() : Truths();
}

// `cells` are those that cannot be filled without an escape.
Lemma grave_lemma(const Candidates& escapes, const Truths& cells) {
  return one_line_lemma("grave", escapes, cells, {}, [escapes, cells](const Position& position) {
    return fmt::format(
        "without {}, every open cell would have two candidates and every digit two places in each house. "
        "Such a grave has no solution or two, and here {} cannot be filled",
        candidate_list(position.geometry(), escapes), truth_list(position.geometry(), cells));
  });
}

// A victim may take more from the grave than its escapes. Then fewer cells do than the lemma needs, and they are
// followed one by one.
Explanation explain_grave(const Position& position, const Deduction& deduction, const Candidates& escapes,
                          const FollowUp& follow_up) {
  const Geometry& geometry = position.geometry();
  Explanation explanation{"a bivalue universal grave"};
  const StepSink::Options options;
  StepSink unbounded(position, {}, options);  // the rule has searched these truths within its own effort
  const Truths cells = unfillable(Grid<WideCells>(position), unbounded, deduction.truths, escapes);
  if (cells.empty()) {
    return argue_by_cases(position, deduction,
                          explanation.reason + ", whose escapes are " + candidate_list(geometry, escapes));
  }
  grave_lemma(escapes, cells).state(position, explanation);
  if (follow_up) follow_up(position, explanation);
  return explanation;
}

template <class Cells>
class Grave {
 public:
  Grave(const Grid<Cells>& grid, StepSink& sink)
      : grid_(grid), sink_(sink), crowded_(grid.open() - grid.with_candidates(2)), escapes_(grid) {}

  void run(Extras extras) {
    if (!is_grave(extras)) return;
    report(escapes_.conclusion(), {});
    if (crowded_.size() < 2) return;
    for (const House house : grid_.geometry().houses_of(crowded_.front())) {
      if (!crowded_.within(grid_.house(house))) continue;
      use_locked_digit(house);
      for_each_escape_set(grid_, sink_, crowded_, extra_digits_, (grid_.house(house) & grid_.open()) - crowded_,
                          [&](const Cells& others, const Candidates& removals) {
                            report({.remove = removals},
                                   [cells = others.list()](const Position& position, Explanation& explanation) {
                                     add_escape_set(position, cells, explanation);
                                   });
                          });
    }
  }

  void offer(Extras extras) {
    if (!is_grave(extras) || std::ssize(escapes_.list()) > kMostEscapes) return;
    Truths cells;
    cite_cells(cells, grid_.open());
    cells = unfillable(grid_, sink_, std::move(cells), escapes_.list());
    if (!cells.empty()) sink_.offer(grave_lemma(escapes_.list(), cells));
  }

 private:
  bool is_grave(Extras extras) {
    return crowded_.any() && find_extras() && (escapes_.list().size() == 1) == (extras == Extras::kOne);
  }

  // An extra candidate is one of more than two places in each of its houses.
  bool find_extras() {
    CandidateSet<Cells> grave = grid_.places();
    for (const Cell cell : crowded_) {
      DigitSet kept = grid_.candidates(cell);
      for (const Digit digit : grid_.candidates(cell)) {
        const auto is_crowded = [&](House house) { return grid_.places(digit, house).size() > 2; };
        if (!std::ranges::all_of(grid_.geometry().houses_of(cell), is_crowded)) continue;
        kept.erase(digit);
        grave.erase({cell, digit});
        extra_digits_.insert(digit);
      }
      if (kept.size() != 2) return false;
      escapes_.add(cell, kept);
    }
    for (House house = 0; house < grid_.house_count(); ++house) {
      for (Digit digit = 0; digit < grid_.size(); ++digit) {
        const int places = (grave[digit] & grid_.house(house)).size();
        if (places != 0 && places != 2) return false;
      }
    }
    grave_ = grave;
    return true;
  }

  // Of two crowded cells, one has an extra digit and the other a digit that is locked in them.
  void use_locked_digit(House house) {
    if (crowded_.size() != 2) return;
    for (const Digit locked : grid_.candidates(crowded_) - extra_digits_) {
      if (grid_.places(locked, house) != crowded_) continue;
      Deduction deduction{.truths = {Truth::of_house(house, locked)}};
      for (const Digit digit : grid_.candidates(crowded_).without(locked))
        append(deduction.remove, digit, grave_[digit] & crowded_);
      report(std::move(deduction),
             [truth = Truth::of_house(house, locked)](const Position& position, Explanation& explanation) {
               add_locked_digit(position, truth, explanation);
             });
    }
  }

  void report(Deduction deduction, FollowUp follow_up) {
    if (deduction.remove.empty()) return;
    cite_cells(deduction.truths, grid_.open());
    TruthSearch<Cells> search(grid_, sink_, deduction.truths);
    if (!search.minimise(deduction.remove, deduction.place)) return;
    deduction.truths = search.truths();
    deduction.explain = [own = deduction, escapes = escapes_.list(), then = std::move(follow_up)](
                            const Position& position) { return explain_grave(position, own, escapes, then); };
    sink_.add(std::move(deduction));
  }

  const Grid<Cells>& grid_;
  StepSink& sink_;
  Cells crowded_;
  Escapes<Cells> escapes_;
  DigitSet extra_digits_;
  CandidateSet<Cells> grave_;
};

Rule rule(std::string name, std::string summary, int cost, Extras extras) {
  return {.name = std::move(name),
          .summary = std::move(summary),
          .cost = cost,
          .groups = {"uniqueness"},
          .hodoku = extras == Extras::kOne ? std::vector<std::string>{"0610"} : std::vector<std::string>(),
          .assumes_unique = true,
          .effort = 5'000'000,
          .find = Finder([=](const auto& grid, StepSink& sink) { Grave(grid, sink).run(extras); }),
          .level = Level::kPatterns,
          .offer = Finder([=](const auto& grid, StepSink& sink) { Grave(grid, sink).offer(extras); }),
          .suits = houses_every_cell};
}

}  // namespace

Rules bug_rules() {
  return {rule("bug-plus-one", "a bivalue universal grave with one extra candidate", 325, Extras::kOne),
          rule("bug-plus-n", "a bivalue universal grave with several extra candidates", 425, Extras::kMany)};
}

}  // namespace kempe
