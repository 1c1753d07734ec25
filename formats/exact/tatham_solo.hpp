#pragma once

// A game ID of Solo, in Simon Tatham's puzzles: `3x3:GIVENS`. `9j` is a jigsaw, whose regions follow. `x` adds the
// diagonals, and `k` cages and their sums.

#include <optional>
#include <string_view>

#include "kempe/formats/exact/embedded_puzzle.hpp"

namespace kempe {

// Nothing unless the word starts as such an ID. Other fields may follow a comma.
std::optional<GameId> tatham_solo(std::string_view word);

}  // namespace kempe
