#pragma once

// The XML of the OpenSudoku app. A game's `data` is its cells or, in an export of games in progress, `version: N` and
// then the value, notes, colour and editability of each cell. pugixml gets one game at a time, so that a collection of
// any length streams, and a fault in it spoils no other game.

#include <string>
#include <string_view>
#include <vector>

#include "kempe/formats/exact/embedded_puzzle.hpp"

namespace kempe {

// The games whose tags start in the text. Notes are passed over.
std::vector<EmbeddedPuzzle> opensudoku_games(std::string_view text, long line);
// Whether the last of those tags needs more text.
bool ends_within_game(std::string_view text);

// A collection is its head, a line for each game, and its foot.
inline constexpr std::string_view kOpenSudokuHead =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n  <name>kempe</name>\n";
inline constexpr std::string_view kOpenSudokuFoot = "</opensudoku>\n";
std::string opensudoku_line(const std::string& cells);

}  // namespace kempe
