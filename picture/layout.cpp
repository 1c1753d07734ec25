#include "kempe/picture/layout.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kempe/picture/graph_layout.hpp"

namespace kempe {
namespace {

// Each box lies in its region's largest square of squares, and of those in the one that is nearest to its middle.
CellLayout map_layout(const Outline& outline, double box) {
  const auto point_of = [&](int square) {
    const int row = square / outline.columns;
    return Point{square % outline.columns + 0.5, row + 0.5};
  };
  std::vector<Point> totals(outline.cell_count);
  std::vector<int> areas(outline.cell_count);
  for (int square = 0; square < std::ssize(outline.squares); ++square) {
    totals[outline.squares[square]] = totals[outline.squares[square]] + point_of(square);
    ++areas[outline.squares[square]];
  }
  CellLayout layout{.centres = std::vector<Point>(outline.cell_count)};
  std::vector<int> sides(outline.squares.size());  // of the largest such square that ends at each square
  std::vector<std::pair<int, double>> best(outline.cell_count);
  for (int square = 0; square < std::ssize(sides); ++square) {
    const Cell cell = outline.squares[square];
    const auto side_at = [&](int other) { return outline.squares[other] == cell ? sides[other] : 0; };
    const int above = square - outline.columns;
    const bool is_inner = above >= 0 && square % outline.columns > 0;
    sides[square] = 1 + (is_inner ? std::min({side_at(square - 1), side_at(above), side_at(above - 1)}) : 0);
    const Point centre = point_of(square) - Point{0.5, 0.5} * (sides[square] - 1);
    const std::pair merit(sides[square], -(centre - totals[cell] * (1.0 / areas[cell])).length());
    if (merit <= best[cell]) continue;
    best[cell] = merit;
    layout.centres[cell] = centre;
  }
  layout.square = std::ceil(box / std::ranges::min(best).first);
  layout.size = Point{1.0 * outline.columns, 1.0 * outline.rows} * layout.square;
  for (Point& centre : layout.centres) centre = centre * layout.square;
  for (const auto& [side, nearness] : best) layout.rooms.push_back(side * layout.square);
  return layout;
}

CellLayout vertex_layout(const Geometry& geometry, double box) {
  const double radius = kVertexRadius * box;
  CellLayout layout{.centres = place_vertices(geometry)};
  const Point least = {std::ranges::min(layout.centres, {}, &Point::x).x,
                       std::ranges::min(layout.centres, {}, &Point::y).y};
  for (Point& centre : layout.centres) {
    centre = (centre - least) * radius + Point{radius, radius};
    layout.size = {std::max(layout.size.x, centre.x + radius), std::max(layout.size.y, centre.y + radius)};
  }
  return layout;
}

}  // namespace

CellLayout lay_out_cells(const Geometry& geometry, double box) {
  const Outline& outline = geometry.outline();
  if (outline.squares.empty()) return vertex_layout(geometry, box);
  if (outline.is_graph) return map_layout(outline, box);
  CellLayout layout{{box * outline.columns, box * outline.rows}, box};
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    layout.centres.push_back(Point{geometry.column_of(cell) + 0.5, geometry.row_of(cell) + 0.5} * box);
  }
  return layout;
}

}  // namespace kempe
