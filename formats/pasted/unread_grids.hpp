#pragma once

// Grids that cannot be read, and whose lines would each be passed over as a title or as markup.

#include "kempe/formats/pasted/line_queue.hpp"

namespace kempe {

inline constexpr const char* kStrayRegions =
    "these are the regions of a jigsaw, but no puzzle took them; write them after its cells on the same line, or "
    "give --geometry jigsaw:REGIONS";

// If such a grid is at the front of the queue, puts one error in its place. The queue keeps at least a line.
void refuse_unread_grid(LineQueue& lines);

}  // namespace kempe
