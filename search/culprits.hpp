#pragma once

#include <optional>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// Givens and constraints that no solution has together.
struct Culprits {
  Candidates givens;
  std::vector<int> constraints;  // places in the geometry's list
};

// Leaves out each given, and the linears and tables of each constraint, that a short search shows to be innocent. The
// givens and constraints together must have no solution. Throws TimedOut.
Culprits find_culprits(const Position& puzzle, const Deadline& deadline = {});

}  // namespace kempe
