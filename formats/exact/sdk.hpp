#pragma once

// The .sdk files of SadMan Sudoku: a row on each line, alone or in sections such as [Puzzle] and [State].

#include <string>
#include <string_view>

#include "kempe/core/position.hpp"

namespace kempe {

// The notes are the player's: [PencilMarks] and [Colours].
enum class SdkSection { kNone, kPuzzle, kState, kNotes };

// The section that a line opens.
SdkSection sdk_section(std::string_view line);
// Places the digits that the state adds. Throws InputError.
void apply_sdk_state(Position& position, const Position& state);

// It has sections only if digits are placed.
std::string sdk_text(const Position& position);

}  // namespace kempe
