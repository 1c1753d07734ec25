#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/geometry.hpp"
#include "kempe/picture/canvas.hpp"
#include "kempe/picture/layout.hpp"
#include "kempe/picture/looks.hpp"

namespace kempe {

// The empty grid, map or graph of a picture: where cells and candidates lie, and how houses show. Its corner is at
// (0, 0). A cell's digit or candidates lie in a square box, which in a grid is the whole cell.
class PictureBoard {
 public:
  static constexpr double kMarkSize = 13;
  static constexpr double kMarkRadius = 8;

  // The geometry must outlive it. `headroom` is kept free at the top of each cell.
  explicit PictureBoard(const Geometry& geometry, double headroom = 0);

  const Geometry& geometry() const { return geometry_; }
  const std::vector<Look>& looks() const { return looks_; }
  double cell_side() const { return side_; }
  Point size() const { return layout_.size; }
  // How far clues reach beyond that size, on each side.
  double rim() const { return has(FigureShape::kOutside) ? 34 : 0; }
  double digit_size() const { return 0.58 * side_; }

  Point corner(Cell cell) const;
  Point centre(Cell cell) const { return layout_.centres[cell]; }
  Point centre(Candidate candidate) const;
  // The path round these cells, `inset` inside their edge.
  std::string outline(const std::vector<Cell>& cells, double inset) const;

  // A shape that covers the cell: its square, its region or its vertex.
  void fill(Canvas& canvas, std::string_view kind, Cell cell) const;

  // What lies below any tint: the shade of windows, diagonals and listed houses.
  void draw_shade(Canvas& canvas) const;
  void draw_lines(Canvas& canvas) const;
  // The numbers of rows and columns, or the names of a graph's cells.
  void draw_coordinates(Canvas& canvas) const;

 private:
  bool has(FigureShape shape) const;
  std::vector<House> houses_of_kind(HouseKind kind) const;
  std::vector<House> regions() const;
  std::string borders() const;
  // The sides between two squares that `parts` accepts. It is given their cells, and kNoCell for a gap or the outside.
  std::string sides(const std::function<bool(Cell, Cell)>& parts) const;
  std::string vertex_outline(Cell cell, double inset) const;
  void draw_graph(Canvas& canvas) const;

  const Geometry& geometry_;
  std::vector<Look> looks_;
  double headroom_;
  int across_;  // candidates in a row of a cell
  double pitch_;
  double side_;
  CellLayout layout_;
};

}  // namespace kempe
