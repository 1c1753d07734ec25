#pragma once

// Where the sections below [Puzzle] end in an .sdk file, which other text may follow.

#include <cstddef>
#include <vector>

#include "kempe/formats/pasted/line_queue.hpp"

namespace kempe {

// The rows of [State], if any. The player's notes are passed over.
std::vector<LineShape> take_sdk_state(LineQueue& lines, std::size_t size);

}  // namespace kempe
