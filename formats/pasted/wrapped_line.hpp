#pragma once

// A one-line puzzle that a mail or a forum has broken over several lines.

#include <cstddef>

#include "kempe/formats/pasted/line_queue.hpp"

namespace kempe {

// Makes one line of those at the front of the queue, if they can be nothing else. `widest` is the longest puzzle that
// the text has had on one line. Returns whether it did. It waits for no line.
bool join_wrapped_line(LineQueue& lines, std::size_t widest);

}  // namespace kempe
