#pragma once

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// Facts of a position that no solution has together, although one has all but any one of them.
struct Contradiction {
  Candidates givens;
  Candidates placed;
  Candidates deleted;
};

// The position must have no solution. The contradiction is among the givens alone if they have one. Throws TimedOut.
Contradiction find_contradiction(const Position& position, const Deadline& deadline = {});

}  // namespace kempe
