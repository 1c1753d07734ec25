#pragma once

#include <string>

#include "kempe/core/position.hpp"

namespace kempe {

// The puzzle as a line of Interactive Sudoku Solver, without its progress. Throws InputError for what that cannot
// state.
std::string iss_line(const Position& position);

}  // namespace kempe
