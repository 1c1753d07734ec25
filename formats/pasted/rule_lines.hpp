#pragma once

// A line such as `variant: killer`, which has no puzzle of its own, bears on the puzzles of its paragraph.

#include <string>
#include <string_view>

#include "kempe/formats/pasted/line_queue.hpp"

namespace kempe {

// Whether the error is that of such a line.
bool is_rule_line(std::string_view line, std::string_view error);

// Leaves a fault at the front of the queue, for the next puzzle.
void hand_down_fault(LineQueue& lines, std::string fault);
// Takes it back. It is empty if the paragraph ends before that puzzle.
std::string take_fault_above(LineQueue& lines);
// The fault of such a line among the keys that come next and have already arrived, if any.
std::string fault_below(LineQueue& lines);

}  // namespace kempe
