#pragma once

// A game ID of Map, in Simon Tatham's puzzles: `20x15n30:BORDERS,COLOURS`.

#include <optional>
#include <string_view>

#include "kempe/formats/exact/embedded_puzzle.hpp"

namespace kempe {

// Nothing unless the word starts as such an ID. Other fields may follow a comma. Map itself has four colours.
std::optional<GameId> tatham_map(std::string_view word, std::optional<int> colours);

}  // namespace kempe
