#pragma once

// What a deduction needs of its truths and closed entries.

#include <algorithm>
#include <vector>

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

}  // namespace kempe
