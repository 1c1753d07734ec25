#pragma once

// A row on each line and no spaces, as in the .ss files of Simple Sudoku.

#include <string>
#include <string_view>

#include "kempe/core/geometry.hpp"

namespace kempe {

// Bars and lines of dashes stand between blocks of this shape.
std::string tight_grid(std::string_view cells, int size, BlockShape blocks = {});

}  // namespace kempe
