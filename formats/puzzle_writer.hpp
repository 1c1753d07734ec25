#pragma once

#include <string>

#include "kempe/core/position.hpp"

namespace kempe {

// A symbol for each cell, on one line.
std::string cells_line(const Filling& filling);
// One line that reads back as the same position: the cells where they say everything, else a library line.
std::string position_line(const Position& position);

// These draw a row on each line, with borders around rectangular blocks, or list a graph's cells as in `v1=3`. They end
// with a line break.
std::string digit_grid(const Geometry& geometry, const Filling& filling);
std::string candidate_grid(const Position& position);

}  // namespace kempe
