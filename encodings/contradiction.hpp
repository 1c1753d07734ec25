#pragma once

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// Givens that no solution has together, or else progress that none with the givens has. Each of them is needed.
struct Contradiction {
  Candidates givens;
  Candidates placed;
  Candidates deleted;
};

// The position must have no solution. Throws TimedOut.
Contradiction find_contradiction(const Position& position, const Deadline& deadline = {});

}  // namespace kempe
