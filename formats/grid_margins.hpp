#pragma once

// What stands around a grid and could pass for cells: labels of rows and columns, and the empty fields of a sheet.

#include <optional>

#include "kempe/formats/line_queue.hpp"

namespace kempe {

// These rewrite the lines of a grid that starts at the front of the queue, and leave any other lines as they are.
// Labels go only if they count through exactly the rows or columns that are left without them.
void drop_labels(LineQueue& lines);
// Editors and exporters cut the empty fields off the end of each row. That shows if no row at all ends in one.
void restore_trimmed_fields(LineQueue& lines);
// `size` is that of the grid, if it is known. Where the grid's place in the sheet is in doubt, it becomes an error.
void drop_spare_fields(LineQueue& lines, std::optional<int> size);

}  // namespace kempe
