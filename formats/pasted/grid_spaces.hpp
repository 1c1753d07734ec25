#pragma once

#include "kempe/formats/pasted/line_queue.hpp"

namespace kempe {

// In a grid with bars whose blanks are spaces, one row alone may not show how far apart its cells stand. Fills in the
// blanks of such a grid at the front of the queue, by the columns in which its digits line up.
void restore_spaced_blanks(LineQueue& lines);

}  // namespace kempe
