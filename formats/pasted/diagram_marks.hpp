#pragma once

#include <string>
#include <vector>

#include "kempe/core/diagram.hpp"

namespace kempe {

// The diagram that has these words in its cells. Throws InputError.
Diagram read_diagram_marks(std::vector<std::string> words, const GeometryPtr& geometry);

}  // namespace kempe
