#pragma once

// A grid that has lost a row, or has one twice, may still come out square: labels or an empty line make up for it.

#include <vector>

#include "kempe/core/position.hpp"
#include "kempe/formats/pasted/line_shape.hpp"

namespace kempe {

// Throws InputError if the givens clash in a way that such damage explains.
void refuse_damaged_grid(const std::vector<LineShape>& rows, const Position& position);

}  // namespace kempe
