#pragma once

#include "kempe/core/geometry.hpp"

namespace kempe {

// The prover knows square grids of houses and further conflicts, in which any renaming of the digits keeps a solution.
// Throws InputError for any other geometry, and names what it has.
void require_provable(const Geometry& geometry);

}  // namespace kempe
