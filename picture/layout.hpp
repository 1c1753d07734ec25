#pragma once

// Where the cells of a picture lie.

#include <vector>

#include "kempe/core/geometry.hpp"
#include "kempe/picture/canvas.hpp"

namespace kempe {

struct CellLayout {
  Point size;
  double square = 0;           // the side of a square of the outline
  std::vector<Point> centres;  // of the box that holds each cell's digit or candidates
  std::vector<double> rooms;   // in a map, the side of the square round each box that its region holds
};

// The radius of a graph's vertex, in sides of its box.
inline constexpr double kVertexRadius = 0.64;

// `box` is the side that a box needs. In a grid it is the cell's square, and in a map it lies within the region.
CellLayout lay_out_cells(const Geometry& geometry, double box);

}  // namespace kempe
