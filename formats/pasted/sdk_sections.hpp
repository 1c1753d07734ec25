#pragma once

// The sections that SadMan Sudoku writes below [Puzzle] in an .sdk file.

#include <cstddef>
#include <vector>

#include "kempe/core/position.hpp"
#include "kempe/formats/pasted/line_queue.hpp"

namespace kempe {

// The rows of [State], if any. [PencilMarks] and [Colours] are the player's notes, and are passed over.
std::vector<LineShape> take_sdk_state(LineQueue& lines, std::size_t size);
// Places the digits that the state adds. Throws InputError.
void apply_sdk_state(Position& position, const Position& state);

}  // namespace kempe
