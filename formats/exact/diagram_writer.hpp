#pragma once

#include <string>

#include "kempe/core/diagram.hpp"

namespace kempe {

// The marks of each cell, or a dot, on one line that reads back as the same diagram.
std::string diagram_line(const Diagram& diagram);
// A row on each line, down to the last band that has a mark.
std::string diagram_grid(const Diagram& diagram);

}  // namespace kempe
