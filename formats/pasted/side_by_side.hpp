#pragma once

#include "kempe/formats/pasted/line_queue.hpp"

namespace kempe {

// If two or three 9x9 grids stand side by side at the front of the queue, puts them one below the other. Other counts
// and sizes are left alone: their lines could be whole puzzles, or a band of a large grid.
void stack_side_by_side(LineQueue& lines);

}  // namespace kempe
