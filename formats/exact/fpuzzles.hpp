#pragma once

// The JSON of f-puzzles, and the links that hold it: its own with `?load=`, and SudokuPad's with `fpuz`. Each kind
// means what it does in dclamage/SudokuSolver.

#include <optional>
#include <string_view>

#include "kempe/formats/exact/embedded_puzzle.hpp"
#include "kempe/formats/text/json_tree.hpp"

namespace kempe {

// Nothing unless the object has a `grid` with an object for each cell, and a `size`.
std::optional<EmbeddedPuzzle> fpuzzles_puzzle(const JsonTree& object);
// Nothing unless the word is such a link, or the packed text of one.
std::optional<EmbeddedPuzzle> fpuzzles_link(std::string_view word);

}  // namespace kempe
