#pragma once

// One position as Simple Sudoku and HoDoKu copy it: a grid of the givens, one of all filled cells, and one of the
// candidates. The second may be left out.

#include <functional>
#include <optional>
#include <vector>

#include "kempe/core/position.hpp"

namespace kempe {

// The digits that each cell shows: none for a blank.
using ShownGrid = std::vector<DigitSet>;

// Gives the next grid, if there is one and it shows just the digit of each cell that is filled here.
using NextGrid = std::function<std::optional<ShownGrid>(const Filling&)>;

// Returns whether the grids that follow the givens belong to them. If so, the position has their progress.
bool apply_grids_below(Position& position, const NextGrid& next);

}  // namespace kempe
