#pragma once

// A swap keeps the houses by its definition. This is the one place where rules ask whether it keeps all else: the
// conflicts beyond houses, and the linears and tables. docs/closed-systems.md has the theorem.

#include <optional>

#include "kempe/core/position.hpp"
#include "kempe/core/swap.hpp"

namespace kempe {

// For Rule::suits, of a rule that follows a swap from house to house.
bool houses_every_cell(const Geometry& geometry);

// Whether a swap can keep the houses of this geometry and still break something.
inline bool binds_swaps(const Geometry& geometry) { return geometry.has_extra_conflicts() || geometry.has_relations(); }

// The candidates outside the swap that could forbid it: they conflict with its second filling, and not with its first.
// Nothing if the swap may break a constraint even where none of them holds.
std::optional<Candidates> swap_blockers(const Position& position, const Swap& swap);

// Whether each solution within the position that has the swap's first filling stays a solution with its second.
inline bool keeps_constraints(const Position& position, const Swap& swap) {
  if (!binds_swaps(position.geometry())) return true;
  const std::optional<Candidates> blockers = swap_blockers(position, swap);
  return blockers && blockers->empty();
}

// The same for each of its two fillings that the position still has.
bool keeps_constraints_both_ways(const Position& position, const Swap& swap);

bool is_present(const Position& position, const Candidates& filling);
// The swap that exchanges the two digits in this filling.
Swap exchange_of(const Candidates& filling, DigitSet two);

}  // namespace kempe
