#include "kempe/picture/board.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace kempe {
namespace {

constexpr double kPitch = 17;  // from one candidate to the next
constexpr double kPadding = 4.5;

}  // namespace

PictureBoard::PictureBoard(const Geometry& geometry, double headroom)
    : geometry_(geometry),
      headroom_(headroom),
      across_(static_cast<int>(std::ceil(std::sqrt(geometry.size())))),
      side_(std::max(across_, 3) * kPitch + 2 * kPadding + headroom) {}

Point PictureBoard::corner(Cell cell) const {
  return {side_ * geometry_.column_of(cell), side_ * geometry_.row_of(cell)};
}

Point PictureBoard::centre(Candidate candidate) const {
  const int down = (geometry_.size() + across_ - 1) / across_;
  const int row = candidate.digit / across_;
  const Point place = {candidate.digit % across_ - (across_ - 1) / 2.0, row - (down - 1) / 2.0};
  return centre(candidate.cell) + place * (across_ < 3 ? 1.4 * kPitch : kPitch) + Point{0, headroom_ / 2};
}

std::string PictureBoard::outline(const std::vector<Cell>& cells, double inset) const {
  const WideCells inside = WideCells::from(cells);
  const auto has = [&](Cell cell, Point move) {
    const int row = geometry_.row_of(cell) + static_cast<int>(move.y);
    const int column = geometry_.column_of(cell) + static_cast<int>(move.x);
    return std::min(row, column) >= 0 && std::max(row, column) < geometry_.size() &&
           inside.contains(geometry_.cell_at(row, column));
  };
  std::string data;
  for (const Cell cell : cells) {
    for (const Point out : std::array<Point, 4>{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}}) {
      if (has(cell, out)) continue;
      // An edge stops short at an outer corner, and runs on at an inner one.
      const auto end = [&](Point along) {
        const double turn = has(cell, along + out) ? inset : 0;
        return centre(cell) + out * (side_ / 2 - inset) + along * (side_ / 2 + (has(cell, along) ? turn : -inset));
      };
      data += path_through({end(out.turned()), end(out.turned() * -1)});
    }
  }
  return data;
}

std::vector<House> PictureBoard::houses_of_kind(HouseKind kind) const {
  std::vector<House> houses;
  for (House house = 0; house < geometry_.house_count(); ++house) {
    if (geometry_.kind(house) == kind) houses.push_back(house);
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

std::string PictureBoard::borders() const {
  std::vector<House> region_of(geometry_.cell_count());
  for (const House house : regions()) {
    for (const Cell cell : geometry_.cells(house)) region_of[cell] = house;
  }
  std::string thick = path_through({{0, 0}, {side(), 0}, {side(), side()}, {0, side()}}) + 'Z';
  // Borders are drawn in whole runs, down the columns and then along the rows.
  for (const bool is_down : {true, false}) {
    const auto cell = [&](int line, int at) {
      return is_down ? geometry_.cell_at(at, line) : geometry_.cell_at(line, at);
    };
    const auto point = [&](int line, int at) {
      return Point{1.0 * (is_down ? line : at), 1.0 * (is_down ? at : line)} * side_;
    };
    for (int line = 1; line < geometry_.size(); ++line) {
      for (int start = 0, end = 0; start < geometry_.size(); start = ++end) {
        while (end < geometry_.size() && region_of[cell(line, end)] != region_of[cell(line - 1, end)]) ++end;
        if (end > start) thick += path_through({point(line, start), point(line, end)});
      }
    }
  }
  return thick;
}

void PictureBoard::draw_shade(Canvas& canvas) const {
  const std::vector<House> bordered = regions();
  WideCells shaded;
  for (const HouseKind kind : {HouseKind::kWindow, HouseKind::kOther}) {
    for (const House house : houses_of_kind(kind)) {
      if (std::ranges::count(bordered, house) == 0) shaded |= geometry_.masks<WideCells>().houses[house];
    }
  }
  for (const Cell cell : shaded) canvas.square("shade", centre(cell), side_);
}

void PictureBoard::draw_lines(Canvas& canvas) const {
  for (const House house : houses_of_kind(HouseKind::kDiagonal)) {
    const auto [first, last] = std::ranges::minmax(geometry_.cells(house));
    const Point half = (centre(last) - centre(first)) * (0.5 / (geometry_.size() - 1));
    canvas.path("diagonal", path_through({centre(first) - half, centre(last) + half}));
  }
  std::string thin;
  for (int line = 1; line < geometry_.size(); ++line) {
    const double at = line * side_;
    thin += path_through({{at, 0}, {at, side()}}) + path_through({{0, at}, {side(), at}});
  }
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
  const double size = side_ / 5;
  for (int line = 0; line < geometry_.size(); ++line) {
    const double at = (line + 0.5) * side_;
    canvas.text("note", {at, -size}, size, std::to_string(line + 1));
    canvas.text("note", {-size, at}, size, std::to_string(line + 1));
  }
}

}  // namespace kempe
