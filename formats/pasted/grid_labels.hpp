#pragma once

// The labels of a grid's rows and columns, which could pass for cells.

#include "kempe/formats/pasted/line_queue.hpp"

namespace kempe {

// Whether the line may head the columns: with labels, or empty, since a table in Markdown must have a header.
bool is_header(const LineShape& line);

// Rewrites the lines of a grid that starts at the front of the queue. Labels go only if they count through exactly the
// rows or columns that are left without them, or are the header of a table in Markdown.
void drop_labels(LineQueue& lines);

}  // namespace kempe
