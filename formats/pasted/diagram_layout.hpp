#pragma once

// Puts the words of a diagram's rows into the cells of a grid. What a diagram leaves out is blank.

#include <string>
#include <vector>

#include "kempe/core/geometry.hpp"
#include "kempe/formats/pasted/diagram_rows.hpp"

namespace kempe {

// The word of each cell, or an empty one. Throws InputError where the place of a word is in doubt.
std::vector<std::string> lay_out(const std::vector<DiagramRow>& rows, const Geometry& geometry);

}  // namespace kempe
