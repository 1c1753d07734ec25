#pragma once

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

}  // namespace kempe
