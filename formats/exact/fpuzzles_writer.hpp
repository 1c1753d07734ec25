#pragma once

#include <string>

#include "kempe/core/position.hpp"

namespace kempe {

// The puzzle as a line of the JSON of f-puzzles, without its progress. Throws InputError for what that cannot state.
std::string fpuzzles_line(const Position& position);

}  // namespace kempe
