#pragma once

// A saved game of GNOME Sudoku. Its `cells` lists those that are not empty, each with its `position` as row and column
// from 0, its `value` or 0, whether that is `fixed`, and the player's `earmarks`, which are passed over.

#include <optional>

#include "kempe/formats/exact/embedded_puzzle.hpp"
#include "kempe/formats/text/json_tree.hpp"

namespace kempe {

// Nothing unless the object is such a game.
std::optional<EmbeddedPuzzle> gnome_game(const JsonTree& object);

}  // namespace kempe
