#pragma once

// Phrases that the lines of several kinds of argument share.

#include <string>
#include <vector>

#include "kempe/core/geometry.hpp"

namespace kempe {

// Sorted, each once.
std::vector<Cell> cells_of(const Candidates& candidates);
DigitSet digits_of(const Candidates& candidates);

// "r1c1 or r1c2 is 5, or r2c1 is 3 or 7"
std::string one_holds_words(const Geometry& geometry, const Candidates& candidates);
// "3-5-5-3", in the order of the cells.
std::string filling_words(Candidates filling);

}  // namespace kempe
