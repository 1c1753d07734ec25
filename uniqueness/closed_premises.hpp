#pragma once

// What a deduction needs of its truths and closed entries.

#include <algorithm>
#include <optional>
#include <vector>

#include "kempe/core/conflicts.hpp"
#include "kempe/core/sort_unique.hpp"
#include "kempe/rules/engines/truth_search.hpp"

namespace kempe {

// Keeps a search from holding any of these closed entries whole. The list must outlive the search, and may change.
template <class Cells>
typename TruthSearch<Cells>::Veto closed_veto(const std::vector<Candidates>& entries) {
  return [&entries](const CandidateSet<Cells>& held, Candidate /*last*/) {
    return std::ranges::any_of(entries, [&](const Candidates& entry) {
      return std::ranges::all_of(entry, [&](Candidate member) { return held.contains(member); });
    });
  };
}

// Keeps the truths, and then the closed entries, that the removals need. Truths are dropped from the front and entries
// from the back. If no entry is left, the conclusion belongs to a rule that does not assume one solution.
template <class Cells>
void drop_spare_premises(const Grid<Cells>& grid, StepSink& sink, Deduction& deduction) {
  TruthSearch<Cells> search(grid, sink, deduction.truths, closed_veto<Cells>(deduction.closed));
  search.minimise(deduction.remove);
  deduction.truths = search.truths();
  for (std::size_t i = deduction.closed.size(); i-- > 0;) {
    const std::vector<Candidates> all = deduction.closed;
    deduction.closed.erase(deduction.closed.begin() + static_cast<std::ptrdiff_t>(i));
    if (std::ranges::any_of(deduction.remove, [&](Candidate victim) { return search.is_possible(victim); })) {
      deduction.closed = all;
    }
  }
}

// Whether one of the escapes holds by these premises.
template <class Cells>
bool gives_lemma(const Grid<Cells>& grid, StepSink& sink, const Truths& truths, const std::vector<Candidates>& closed,
                 const Candidates& escapes) {
  TruthSearch<Cells> search(grid, sink, truths, closed_veto<Cells>(closed));
  for (const Candidate escape : escapes) search.forbid(escape);
  return !search.is_possible();
}

// Candidates outside the closed entries that conflict with all the victims, and of which one holds by the premises.
template <class Cells>
std::optional<Candidates> common_escapes(const Grid<Cells>& grid, StepSink& sink, const Deduction& deduction) {
  Candidates escapes;
  for (const Truth truth : deduction.truths) {
    for (const Candidate member : grid.position().candidates_of(truth)) {
      if (conflicts_with_all(grid.geometry(), member, deduction.remove)) escapes.push_back(member);
    }
  }
  sort_unique(escapes);
  for (const Candidates& entry : deduction.closed) {
    for (const Candidate member : entry) std::erase(escapes, member);
  }
  if (escapes.empty() || !gives_lemma(grid, sink, deduction.truths, deduction.closed, escapes)) return std::nullopt;
  return escapes;
}

}  // namespace kempe
