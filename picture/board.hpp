#pragma once

#include <string>
#include <vector>

#include "kempe/core/geometry.hpp"
#include "kempe/picture/canvas.hpp"

namespace kempe {

// The empty grid of a picture: where cells and candidates lie, and how houses show. Its corner is at (0, 0).
class PictureBoard {
 public:
  static constexpr double kMarkSize = 13;
  static constexpr double kMarkRadius = 8;

  // The geometry must outlive it. `headroom` is kept free at the top of each cell.
  explicit PictureBoard(const Geometry& geometry, double headroom = 0);

  const Geometry& geometry() const { return geometry_; }
  double cell_side() const { return side_; }
  double side() const { return side_ * geometry_.size(); }
  double digit_size() const { return 0.58 * side_; }

  Point corner(Cell cell) const;
  Point centre(Cell cell) const { return corner(cell) + Point{side_ / 2, side_ / 2}; }
  Point centre(Candidate candidate) const;
  // The path round these cells, `inset` inside their edge.
  std::string outline(const std::vector<Cell>& cells, double inset) const;

  // What lies below any tint: the shade of windows, diagonals and listed houses.
  void draw_shade(Canvas& canvas) const;
  void draw_lines(Canvas& canvas) const;
  void draw_coordinates(Canvas& canvas) const;

 private:
  std::vector<House> houses_of_kind(HouseKind kind) const;
  std::vector<House> regions() const;
  std::string borders() const;

  const Geometry& geometry_;
  double headroom_;
  int across_;  // candidates in a row of a cell
  double side_;
};

}  // namespace kempe
