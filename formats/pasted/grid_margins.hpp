#pragma once

// The empty fields that stand around a grid in a spreadsheet, and could pass for cells.

#include <optional>

#include "kempe/formats/pasted/line_queue.hpp"

namespace kempe {

// These rewrite the lines of a grid that starts at the front of the queue, and leave any other lines as they are.
// `size` is that of the grid, if it is known.
// Editors and exporters cut the empty fields off the end of each row. That shows if no row at all ends in one.
void restore_trimmed_fields(LineQueue& lines, std::optional<int> size);
// Where the grid's place in the sheet is in doubt, it becomes an error.
void drop_spare_fields(LineQueue& lines, std::optional<int> size);

}  // namespace kempe
