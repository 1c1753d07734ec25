#pragma once

// The progress that some programs write below the grid of a puzzle's givens. Other text may follow it.

#include <cstddef>
#include <string>
#include <vector>

#include "kempe/core/position.hpp"
#include "kempe/formats/pasted/line_queue.hpp"

namespace kempe {

// The rows of [State] in an .sdk file, if any. The player's notes are passed over.
std::vector<LineShape> take_sdk_state(LineQueue& lines, std::size_t size);

// Whether cells or a border come right below the line at this place. It is then a title, though it may look like a
// move.
bool heads_grid(LineQueue& lines, std::size_t at);

// The moves of an .ss file, with any broken ones among them.
std::vector<std::string> take_ss_moves(LineQueue& lines);

// Applies the grids of filled cells and of candidates, if they come next.
void take_grids_below(LineQueue& lines, Position& position);

}  // namespace kempe
