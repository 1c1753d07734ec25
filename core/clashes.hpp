#pragma once

#include "kempe/core/geometry.hpp"

namespace kempe {

// The filled cells that see their own digit, or that break a linear or a table whatever its blank cells hold.
WideCells clashing_cells(const Geometry& geometry, const Filling& grid);

}  // namespace kempe
