#pragma once

// Geometry::conflict, for whole lists of candidates.

#include <algorithm>

#include "kempe/core/position.hpp"

namespace kempe {

// Visits all that conflicts with the candidate in an empty grid: first in its cell, then in its peers.
template <class Visit>
void for_each_conflict(const Geometry& geometry, Candidate own, const Visit& visit) {
  for (const Digit digit : geometry.digits().without(own.digit)) visit(Candidate{own.cell, digit});
  for (const Cell peer : geometry.peers(own.cell)) visit(Candidate{peer, own.digit});
}

inline bool conflicts_with_all(const Geometry& geometry, Candidate one, const Candidates& others) {
  return std::ranges::all_of(others, [&](Candidate other) { return geometry.conflict(one, other); });
}

// The candidates of the position that conflict with all of these, of which there is at least one.
inline Candidates common_conflicts(const Position& position, const Candidates& candidates) {
  Candidates common;
  for_each_conflict(position.geometry(), candidates.front(), [&](Candidate other) {
    if (position.has(other) && conflicts_with_all(position.geometry(), other, candidates)) common.push_back(other);
  });
  return common;
}

}  // namespace kempe
