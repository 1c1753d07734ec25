#include "kempe/rules/engines/lemmas.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "kempe/core/conflicts.hpp"
#include "kempe/core/sort_unique.hpp"
#include "kempe/rules/engines/add_missing.hpp"
#include "kempe/rules/engines/candidate_words.hpp"
#include "kempe/rules/run_rule.hpp"

namespace kempe {
namespace {

// Such a lemma says no more than the truth.
bool holds_a_truth(const Position& position, const Candidates& escapes) {
  const auto is_escape = [&](Candidate each) { return std::ranges::binary_search(escapes, each); };
  const DigitSet digits = digits_of(escapes);
  return std::ranges::any_of(escapes, [&](Candidate escape) {
    if (position.candidates(escape.cell).within(digits) &&
        std::ranges::all_of(position.candidates(escape.cell), [&](Digit digit) {
          return is_escape({escape.cell, digit});
        })) {
      return true;
    }
    return std::ranges::any_of(position.geometry().houses_of(escape.cell), [&](House house) {
      return std::ranges::all_of(position.geometry().cells(house), [&](Cell cell) {
        return !position.has({cell, escape.digit}) || is_escape({cell, escape.digit});
      });
    });
  });
}

template <class Cells>
void gather_lemmas(const Grid<Cells>& grid, const StepSink& asking, Lemmas& lemmas) {
  std::vector<Lemma> offered;
  for (const Rule* rule : asking.options().offering) {
    if (!suits(*rule, grid.geometry())) continue;
    StepSink sink(grid.position(), rule->name, asking.options(),
                  effort_on(grid.geometry(), asking.options(), rule->effort));
    try {
      rule->offer(grid, sink);
    } catch (const EffortSpent&) {
      sink.mark_cut_short();
    }
    lemmas.was_cut_short |= sink.was_cut_short();
    std::ranges::move(sink.take_lemmas(), std::back_inserter(offered));
  }
  std::vector<std::tuple<std::size_t, std::size_t, std::size_t>> order(offered.size());
  for (std::size_t i = 0; i < offered.size(); ++i) order[i] = {offered[i].escapes.size(), offered[i].truths.size(), i};
  std::ranges::sort(order);
  for (const auto& [escapes, truths, index] : order) {
    asking.deadline().throw_if_passed();
    Lemma& lemma = offered[index];
    const auto is_stronger = [&](const LemmaPtr& kept) { return std::ranges::includes(lemma.escapes, kept->escapes); };
    if (holds_a_truth(grid.position(), lemma.escapes) || std::ranges::any_of(lemmas.all, is_stronger)) continue;
    lemmas.all.push_back(std::make_shared<const Lemma>(std::move(lemma)));
  }
}

// One entry may have several swaps, and is then cited for each.
void cite_entry(Deduction& deduction, const Candidates& entry, const Candidates& unless) {
  deduction.unless.resize(deduction.closed.size());
  for (std::size_t place = 0; place < deduction.closed.size(); ++place) {
    if (deduction.closed[place] == entry && deduction.unless[place] == unless) return;
  }
  deduction.closed.push_back(entry);
  deduction.unless.push_back(unless);
}

}  // namespace

Lemmas::Lemmas(const Grid<NarrowCells>& grid, const StepSink& asking) { gather_lemmas(grid, asking, *this); }
Lemmas::Lemmas(const Grid<WideCells>& grid, const StepSink& asking) { gather_lemmas(grid, asking, *this); }

Lemma one_line_lemma(std::string name, Candidates escapes, Truths truths, std::vector<Candidates> closed,
                     std::function<std::string(const Position&)> why) {
  sort_unique(escapes);
  const Inference line{.then = escapes, .truths = truths, .closed = closed};
  return {std::move(escapes), std::move(truths), std::move(closed), std::move(name),
          [line, why = std::move(why)](const Position& position, Explanation& explanation) {
            explanation.lines[explanation.add(line)].text =
                fmt::format("{}. So {}", why(position), one_holds_words(position.geometry(), line.then));
          }};
}

Lemma unfillable_lemma(const Position& position, std::string name, const std::vector<Cell>& cells, DigitSet digits,
                       std::function<std::string(const Position&)> why) {
  Candidates escapes;
  Truths truths;
  for (const Cell cell : cells) {
    truths.push_back(Truth::of_cell(cell));
    for (const Digit digit : position.candidates(cell) - digits) escapes.push_back({cell, digit});
  }
  return one_line_lemma(std::move(name), std::move(escapes), std::move(truths), {}, std::move(why));
}

void conclude_from_lemma(const Position& position, Lemma lemma, StepSink& sink) {
  // With no escape the position has no solution, and nothing is concluded.
  if (lemma.escapes.empty()) return;
  Deduction deduction;
  if (lemma.escapes.size() == 1) {
    const auto [cell, digit] = lemma.escapes.front();
    deduction = {.place = lemma.escapes, .remove = candidates_in(cell, position.candidates(cell).without(digit))};
  } else {
    deduction.remove = common_conflicts(position, lemma.escapes);
    if (deduction.remove.empty()) return;
  }
  cite_lemma(deduction, lemma);
  deduction.explain = [lemma = std::move(lemma)](const Position& now) {
    Explanation explanation{.reason = lemma_with_article(lemma)};
    lemma.state(now, explanation);
    return explanation;
  };
  sink.add(std::move(deduction));
}

void offer_lemma(const Position& /*position*/, Lemma lemma, StepSink& sink) { sink.offer(std::move(lemma)); }

std::string lemma_with_article(const Lemma& lemma) {
  if (!lemma.constraints.empty()) return "the " + lemma.name;
  return (lemma.name.find_first_of("aeio") == 0 ? "an " : "a ") + lemma.name;
}

void cite_lemma(Deduction& deduction, const Lemma& lemma) {
  add_missing(deduction.truths, lemma.truths);
  for (const Candidates& entry : lemma.closed) cite_entry(deduction, entry, lemma.unless);
  add_missing(deduction.constraints, lemma.constraints);
}

}  // namespace kempe
