#pragma once

// The moves below the 9x9 grid of Simple Sudoku's .ss file, as HoDoKu reads and writes them. `I084` places 4 in cell 8,
// counted from 0, and `E05009` deletes 9 from cell 5.

#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/position.hpp"

namespace kempe {

bool is_ss_move(std::string_view line);
// Throws InputError.
void apply_ss_moves(Position& position, const std::vector<std::string>& moves);

}  // namespace kempe
