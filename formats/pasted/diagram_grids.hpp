#pragma once

// Which of the rows between two titles make up one diagram.

#include <optional>
#include <vector>

#include "kempe/formats/pasted/diagram_rows.hpp"

namespace kempe {

using DiagramRows = std::vector<DiagramRow>;

// The number of digits of the grid that the rows lie in. There is at least one row.
int diagram_size(const DiagramRows& rows, std::optional<int> known_size);

// The rows of each diagram, without labels and with a word for each cell.
std::vector<DiagramRows> split_diagrams(DiagramRows rows, int size);

}  // namespace kempe
