#pragma once

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"
#include "kempe/encodings/check/formula.hpp"

namespace kempe {

// Counts the solutions of the position up to `limit`. Throws TimedOut.
SolutionCount count_with_z3(const Position& position, long limit, const Deadline& deadline = {});
// The same, for a caller that already has the position's formula.
SolutionCount count_with_z3(const Geometry& geometry, const Formula& formula, long limit, const Deadline& deadline);

}  // namespace kempe
