#include "kempe/picture/board.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include "kempe/core/words.hpp"

namespace kempe {
namespace {

constexpr double kPitch = 17;  // from one candidate to the next
constexpr double kPadding = 4.5;
constexpr double kFigurePadding = 7;  // leaves room for cages, and for dots on the sides
constexpr double kSumRoom = 9;
constexpr double kNameRoom = 9;

}  // namespace

PictureBoard::PictureBoard(const Geometry& geometry, double headroom)
    : geometry_(geometry),
      looks_(looks_of(geometry)),
      headroom_(headroom),
      across_(static_cast<int>(std::ceil(std::sqrt(geometry.size())))),
      pitch_(across_ < 3 && !geometry.is_graph() ? 1.4 * kPitch : kPitch) {
  if (geometry.is_graph()) {
    headroom_ += kNameRoom;
    side_ = across_ * kPitch + kPadding + headroom_;
  } else {
    const bool has_figures =
        std::ranges::any_of(looks_, [](const Look& look) { return look.shape != FigureShape::kRule; });
    if (has(FigureShape::kCage) || has(FigureShape::kLettered)) headroom_ += kSumRoom;
    side_ = std::max(across_, 3) * kPitch + 2 * (has_figures ? kFigurePadding : kPadding) + headroom_;
  }
  layout_ = lay_out_cells(geometry, side_);
}

bool PictureBoard::has(FigureShape shape) const { return std::ranges::count(looks_, shape, &Look::shape) > 0; }

Point PictureBoard::corner(Cell cell) const { return centre(cell) - Point{side_ / 2, side_ / 2}; }

Point PictureBoard::centre(Candidate candidate) const {
  const int down = (geometry_.size() + across_ - 1) / across_;
  const int row = candidate.digit / across_;
  const Point place = {candidate.digit % across_ - (across_ - 1) / 2.0, row - (down - 1) / 2.0};
  return centre(candidate.cell) + place * pitch_ + Point{0, headroom_ / 2};
}

std::string PictureBoard::vertex_outline(Cell cell, double inset) const {
  constexpr int kCorners = 32;
  std::vector<Point> corners;
  for (int corner = 0; corner < kCorners; ++corner) {
    const double angle = 2 * std::numbers::pi * corner / kCorners;
    corners.push_back(centre(cell) + Point{std::cos(angle), std::sin(angle)} * (kVertexRadius * side_ - inset));
  }
  return path_through(corners) + 'Z';
}

std::string PictureBoard::outline(const std::vector<Cell>& cells, double inset) const {
  const Outline& whole = geometry_.outline();
  const WideCells inside = WideCells::from(cells);
  const double side = layout_.square;
  if (whole.is_graph) inset += 2;  // clear of the borders, which all its cells have
  std::string data;
  const auto add_square = [&](int row, int column) {
    const Point middle = Point{column + 0.5, row + 0.5} * side;
    const auto is_in = [&](Point move) {
      const Cell cell = geometry_.find_cell(row + static_cast<int>(move.y), column + static_cast<int>(move.x));
      return cell != kNoCell && inside.contains(cell);
    };
    for (const Point out : std::array<Point, 4>{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}}) {
      if (is_in(out)) continue;
      // An edge stops short at an outer corner, and runs on at an inner one.
      const auto end = [&](Point along) {
        const double turn = is_in(along + out) ? inset : 0;
        return middle + out * (side / 2 - inset) + along * (side / 2 + (is_in(along) ? turn : -inset));
      };
      data += path_through({end(out.turned()), end(out.turned() * -1)});
    }
  };
  for (const Cell cell : cells) {
    if (whole.squares.empty()) data += vertex_outline(cell, inset);
    if (!whole.is_graph) add_square(geometry_.row_of(cell), geometry_.column_of(cell));
  }
  for (int square = 0; whole.is_graph && square < std::ssize(whole.squares); ++square) {
    if (inside.contains(whole.squares[square])) add_square(square / whole.columns, square % whole.columns);
  }
  return data;
}

void PictureBoard::fill(Canvas& canvas, std::string_view kind, Cell cell) const {
  const Outline& whole = geometry_.outline();
  if (!whole.is_graph) return canvas.square(kind, centre(cell), side_);
  std::string data = whole.squares.empty() ? vertex_outline(cell, 0) : "";
  // A region is its runs along the rows. As one path, they show no seams.
  for (int row = 0; row < whole.rows; ++row) {
    for (int start = 0, end = 0; start < whole.columns; start = ++end) {
      while (geometry_.find_cell(row, end) == cell) ++end;
      const auto point = [&](int column, int down) { return Point{1.0 * column, 1.0 * (row + down)} * layout_.square; };
      if (end > start) data += path_through({point(start, 0), point(end, 0), point(end, 1), point(start, 1)}) + 'Z';
    }
  }
  canvas.path(std::string(kind) + " region", data);
}

std::vector<House> PictureBoard::houses_of_kind(HouseKind kind) const {
  std::vector<House> houses;
  for (House house = 0; house < geometry_.house_count(); ++house) {
    if (geometry_.kind(house) == kind && !is_usual_line(geometry_, geometry_.cells(house))) houses.push_back(house);
  }
  return houses;
}

// The houses that get thick borders: the blocks, or else listed houses if they tile the grid.
std::vector<House> PictureBoard::regions() const {
  if (std::vector<House> blocks = houses_of_kind(HouseKind::kBlock); !blocks.empty()) return blocks;
  std::vector<House> tiles;
  WideCells covered;
  for (const House house : houses_of_kind(HouseKind::kOther)) {
    const WideCells& cells = geometry_.masks<WideCells>().houses[house];
    if (cells.meets(covered)) continue;
    covered |= cells;
    tiles.push_back(house);
  }
  return covered.size() == geometry_.cell_count() ? tiles : std::vector<House>();
}

// They are drawn in whole runs, down the columns and then along the rows.
std::string PictureBoard::sides(const std::function<bool(Cell, Cell)>& parts) const {
  const Outline& whole = geometry_.outline();
  std::string data;
  for (const bool is_down : {true, false}) {
    const auto cell = [&](int line, int at) {
      return is_down ? geometry_.find_cell(at, line) : geometry_.find_cell(line, at);
    };
    const auto point = [&](int line, int at) {
      return Point{1.0 * (is_down ? line : at), 1.0 * (is_down ? at : line)} * layout_.square;
    };
    const int length = is_down ? whole.rows : whole.columns;
    for (int line = 0; line <= (is_down ? whole.columns : whole.rows); ++line) {
      for (int start = 0, end = 0; start < length; start = ++end) {
        while (end < length && parts(cell(line, end), cell(line - 1, end))) ++end;
        if (end > start) data += path_through({point(line, start), point(line, end)});
      }
    }
  }
  return data;
}

std::string PictureBoard::borders() const {
  std::vector<House> region_of(geometry_.cell_count());
  for (const House house : regions()) {
    for (const Cell cell : geometry_.cells(house)) region_of[cell] = house;
  }
  const bool is_square = geometry_.is_square();
  const std::string frame = is_square ? path_through({{0, 0}, {size().x, 0}, size(), {0, size().y}}) + 'Z' : "";
  return frame + sides([&](Cell one, Cell other) {
           return one == kNoCell || other == kNoCell ? !is_square && one != other : region_of[one] != region_of[other];
         });
}

void PictureBoard::draw_graph(Canvas& canvas) const {
  if (!geometry_.outline().squares.empty()) return canvas.path("border", sides(std::not_equal_to<>()));
  std::string edges;
  std::string rims;
  for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
    rims += vertex_outline(cell, 0);
    for (const Cell peer : geometry_.peers(cell)) {
      const Point radius = (centre(peer) - centre(cell)).unit() * (kVertexRadius * side_);
      if (peer > cell) edges += path_through({centre(cell) + radius, centre(peer) - radius});
    }
  }
  canvas.path("joint", edges);
  canvas.path("border", rims);
}

void PictureBoard::draw_shade(Canvas& canvas) const {
  const std::vector<House> bordered = regions();
  WideCells shaded;
  for (const HouseKind kind : {HouseKind::kWindow, HouseKind::kOther}) {
    for (const House house : houses_of_kind(kind)) {
      if (std::ranges::count(bordered, house) == 0) shaded |= geometry_.masks<WideCells>().houses[house];
    }
  }
  for (const Cell cell : shaded) fill(canvas, "shade", cell);
}

void PictureBoard::draw_lines(Canvas& canvas) const {
  if (geometry_.is_graph()) return draw_graph(canvas);
  for (const House house : houses_of_kind(HouseKind::kDiagonal)) {
    const auto [first, last] = std::ranges::minmax(geometry_.cells(house));
    const Point half = (centre(last) - centre(first)) * (0.5 / (geometry_.size() - 1));
    canvas.path("diagonal", path_through({centre(first) - half, centre(last) + half}));
  }
  std::string thin;
  for (int line = 1; geometry_.is_square() && line < geometry_.size(); ++line) {
    const double at = line * side_;
    thin += path_through({{at, 0}, {at, size().y}}) + path_through({{0, at}, {size().x, at}});
  }
  if (!geometry_.is_square()) thin = sides([](Cell one, Cell other) { return one != kNoCell && other != kNoCell; });
  canvas.path("thin", thin);
  canvas.path("thick", borders());

  // A listed house can have any shape, so each of its cells also carries its number.
  std::map<Cell, std::string> numbers;
  for (const House house : houses_of_kind(HouseKind::kOther)) {
    for (const Cell cell : geometry_.cells(house)) {
      numbers[cell] += (numbers[cell].empty() ? "" : " ") + std::to_string(geometry_.house(house).number);
    }
  }
  for (const auto& [cell, words] : numbers) canvas.text("note left", corner(cell) + Point{2, side_ - 5}, 7, words);
}

void PictureBoard::draw_coordinates(Canvas& canvas) const {
  if (geometry_.is_graph()) {
    for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
      const bool has_room = !layout_.rooms.empty() && layout_.rooms[cell] >= side_ + 34;
      canvas.text("name", centre(cell) + Point{0, (has_room ? -9 : 6.5) - side_ / 2}, has_room ? 16 : 11,
                  cell_name(geometry_, cell));
    }
    return;
  }
  const Outline& whole = geometry_.outline();
  const double height = side_ / 5;
  for (int line = 0; line < std::max(whole.rows, whole.columns); ++line) {
    const double at = (line + 0.5) * side_;
    if (line < whole.columns) canvas.text("note", {at, -height - rim()}, height, std::to_string(line + 1));
    if (line < whole.rows) canvas.text("note", {-height - rim(), at}, height, std::to_string(line + 1));
  }
}

}  // namespace kempe
