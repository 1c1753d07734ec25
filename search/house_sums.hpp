#pragma once

// The rule of 45, with its innies and outies. Each house adds up to the sum of all digits, so houses and the equations
// of constraints can be added and subtracted, and some such combinations leave only a few cells.

#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

struct HouseSum {
  Linear equation;
  std::vector<House> added;
  std::vector<House> taken;
  std::vector<int> constraints;  // places in the geometry's list
};

// Equations of at most `most_cells` cells that are not given, with the fewest first. Each rests on some constraint, and
// is none itself. They depend on the puzzle alone, and not on any progress. Throws TimedOut.
std::vector<HouseSum> find_house_sums(const Position& puzzle, int most_cells, const Deadline& deadline);

}  // namespace kempe
