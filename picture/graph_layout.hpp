#pragma once

#include <vector>

#include "kempe/core/geometry.hpp"
#include "kempe/picture/canvas.hpp"

namespace kempe {

// A place for each vertex of a graph, in radii of a vertex. No two overlap, and a graph always gets the same places.
std::vector<Point> place_vertices(const Geometry& geometry);

}  // namespace kempe
