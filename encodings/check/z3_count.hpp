#pragma once

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// Counts the solutions of the position up to `limit`. Throws TimedOut.
SolutionCount count_with_z3(const Position& position, long limit, const Deadline& deadline = {});

}  // namespace kempe
