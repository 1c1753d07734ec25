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

// Those that the position has, in the same order. Chains spend much time here, and a branch would often be guessed
// wrong.
inline Candidates conflicts_of(const Position& position, Candidate own) {
  const Geometry& geometry = position.geometry();
  Candidates found(geometry.size() + geometry.peers(own.cell).size());
  std::size_t count = 0;
  for_each_conflict(geometry, own, [&](Candidate other) {
    found[count] = other;
    count += static_cast<std::size_t>(position.has(other));
  });
  found.resize(count);
  return found;
}

// The candidates of the position that conflict with all of these, of which there is at least one.
inline Candidates common_conflicts(const Position& position, const Candidates& candidates) {
  Candidates common = conflicts_of(position, candidates.front());
  std::erase_if(common, [&](Candidate other) { return !conflicts_with_all(position.geometry(), other, candidates); });
  return common;
}

}  // namespace kempe
