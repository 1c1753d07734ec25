#pragma once

#include <string>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// Counts the solutions of the position up to `limit`. Throws TimedOut.
SolutionCount count_with_z3(const Position& position, long limit, const Deadline& deadline = {});

// Facts of a position that no solution has together, although one has all but any one of them.
struct Conflict {
  Candidates givens;
  Candidates placed;
  Candidates deleted;
};

// The position must have no solution. The conflict is among the givens alone if they have one. Throws TimedOut.
Conflict find_conflict(const Position& position, const Deadline& deadline = {});

std::string z3_version();

}  // namespace kempe
