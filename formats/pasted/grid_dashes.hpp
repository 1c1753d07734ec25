#pragma once

// A line of dashes is a border in most grids, and an empty row in one whose blanks are dashes.

#include <optional>

#include "kempe/formats/pasted/line_queue.hpp"

namespace kempe {

// Makes each such line of the grid at the front of the queue a border or a row, by the rows around it. Where both would
// fit, it becomes a row, so that the grid is refused for having too many.
void settle_dashes(LineQueue& lines, std::optional<int> known_size);

}  // namespace kempe
