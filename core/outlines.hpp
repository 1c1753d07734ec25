#pragma once

// The bases of a geometry that are no square grid.
//
// `samurai` is five 9x9 grids, of which the middle one shares a block with each other.
//
// In `outline:DIGITS:ROW/ROW/...` a row has # for each cell and . for each gap. Its houses follow as extras.
//
// `graph:COLOURS:CELLS:EDGES` is as in graph:3:4:1-2,1-3,2-3,3-4.
//
// `map:COLOURS:COLUMNS:RUNS` has the regions of the squares in reading order, as in 1*3,2,2,3*4. They are numbered by
// their first squares, and those that share a side differ.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kempe/core/geometry.hpp"

namespace kempe {

// What a Geometry is made from.
struct Frame {
  int size = 0;
  Outline outline;
  std::vector<HouseCells> houses;
  std::vector<std::vector<Cell>> differ;
};

// Whether the text, in lower case, starts as one of these does.
bool is_outline_name(std::string_view text);
// Throws InputError.
Frame read_outline(std::string_view name);

std::string rectangle_name(int digits, int rows, int columns);
std::string graph_name(int colours, int cells, std::vector<std::pair<Cell, Cell>> edges);
// `regions` has any label for each square.
std::string map_name(int colours, int columns, const std::vector<int>& regions);

}  // namespace kempe
