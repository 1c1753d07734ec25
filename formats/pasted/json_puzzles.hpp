#pragma once

// Finds the puzzles in JSON of any layout: texts, lists of cells, and lists of rows.

#include <string_view>
#include <vector>

#include "kempe/formats/exact/embedded_puzzle.hpp"
#include "kempe/formats/text/json_tree.hpp"

namespace kempe {

// At least one, which may be an error.
std::vector<EmbeddedPuzzle> json_puzzles(const JsonTree& tree);

// Whether it is a list that may be just one row of a grid.
bool is_json_row(const JsonTree& tree);

// Whether a key, or the heading of a column, says that it holds puzzles, or solutions. It is in lower case.
bool names_puzzle(std::string_view name);
bool names_solution(std::string_view name);

}  // namespace kempe
