#pragma once

// The XML of the OpenSudoku app. A game's `data` is its cells or, in an export of games in progress, `version: N` and
// then the value, notes and editability of each cell.

#include <string_view>
#include <vector>

#include "kempe/formats/exact/embedded_puzzle.hpp"

namespace kempe {

// The games of one line, so that a collection of any length streams. Notes are passed over.
std::vector<EmbeddedPuzzle> opensudoku_games(std::string_view text, long line);

}  // namespace kempe
