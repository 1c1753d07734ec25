#pragma once

#include "kempe/rules/engines/candidate_words.hpp"
#include "kempe/rules/rule.hpp"

namespace kempe {

// Some cells of a house, the roof, hold one of their escape digits, so they count as one cell of a naked set. Calls
// `report(others, removals)` for each choice of other cells from `options` that completes such a set to some effect.
template <class Cells, class Report>
void for_each_escape_set(const Grid<Cells>& grid, StepSink& sink, const Cells& roof, DigitSet digits, Cells options,
                         const Report& report, const Cells& others = {}) {
  sink.spend();
  if (digits.size() == others.size() + 1) {
    Candidates removals;
    for (const Digit digit : digits) {
      append(removals, digit, grid.common_peers(grid.places(digit) & (others | roof)) & grid.places(digit));
    }
    if (others.any() && !removals.empty()) report(others, removals);
    return;
  }
  if (digits.size() > grid.size() / 2 + 1) return;
  for (const Cell cell : Cells(options)) {
    options.erase(cell);
    for_each_escape_set(grid, sink, roof, digits | grid.candidates(cell), options, report, others.with(cell));
  }
}

// Goes on from the last line, which says that an escape holds, to the places that each digit has in such a set.
inline void add_escape_set(const Position& position, const std::vector<Cell>& others, Explanation& explanation) {
  const Geometry& geometry = position.geometry();
  const int lemma = static_cast<int>(explanation.lines.size()) - 1;
  const Candidates escapes = explanation.lines.back().then;
  Candidates all = escapes;
  Truths truths;
  for (const Cell cell : others) {
    truths.push_back(Truth::of_cell(cell));
    for (const Digit digit : position.candidates(cell)) all.push_back({cell, digit});
  }
  for (const Digit digit : digits_of(all)) {
    Inference line{.then = all, .truths = truths, .uses = {lemma}};
    std::erase_if(line.then, [&](Candidate each) { return each.digit != digit; });
    line.text = fmt::format("{} act as one cell, which forms a naked set of {} with {}. So {}",
                            cell_list(geometry, cells_of(escapes)), digit_list(digits_of(all)),
                            cell_list(geometry, others), one_holds_words(geometry, line.then));
    explanation.add(std::move(line));
  }
}

}  // namespace kempe
