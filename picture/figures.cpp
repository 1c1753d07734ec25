#include "kempe/picture/figures.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/constraint_kinds.hpp"

namespace kempe {
namespace {

constexpr double kCircle = 0.41;  // the radius of an arrow's circle or a bulb, in cells

using Stretch = std::pair<Cell, Cell>;

std::string path_of_head(Point tip, Point along, double length) {
  const Point back = tip - along * length;
  return path_through({back + along.turned() * (0.75 * length), tip, back - along.turned() * (0.75 * length)});
}

// A dot, a letter or an inequality sign, on the side that `along` crosses.
void draw_side_mark(Canvas& canvas, const Look& look, Point at, Point along) {
  if (look.shape == FigureShape::kDot) {
    canvas.disc(look.style, at, look.figure.empty() ? 5.5 : 7);
    if (!look.figure.empty()) canvas.text(look.style + "-figure", at, 10, look.figure);
    return;
  }
  canvas.disc("paper", at, 7.5);
  if (look.shape == FigureShape::kLetter) canvas.text("given", at, 16, look.style);
  if (look.shape == FigureShape::kChevron) canvas.path(look.style, path_of_head(at + along * 3.5, along, 7));
}

class FigurePainter {
 public:
  FigurePainter(const PictureBoard& board, bool is_bare)
      : board_(board),
        geometry_(board.geometry()),
        side_(board.cell_side()),
        sum_size_(is_bare ? 18 : 13),
        written_(geometry_.cell_count()) {}

  Figures paint() && {
    std::map<int, Canvas> lines;  // from the back: areas, wide lines and thin ones
    for (std::size_t place = 0; place < geometry_.constraints().size(); ++place) {
      const Look& look = board_.looks()[place];
      own_ = {.place = std::to_string(place)};
      draw(geometry_.constraints()[place], look);
      const auto keep = [&](const Canvas& part, Canvas& all) {
        if (!part.shapes().empty()) all.with("data-constraint", own_.place).group("", part.shapes());
      };
      keep(own_.lines, lines[depth_of(look.shape)]);
      keep(own_.outlines, figures_.outlines);
      keep(own_.words, figures_.words);
      figures_.casings.push_back(own_.casing);
      figures_.edges.push_back(own_.edge);
    }
    for (const auto& [depth, part] : lines) figures_.lines.append(part.shapes());
    return std::move(figures_);
  }

 private:
  struct Parts {
    std::string place;
    Canvas lines;
    Canvas outlines;
    Canvas words;
    Canvas casing;
    Canvas edge;
  };

  Canvas& cited(Canvas& canvas) const { return canvas.with("data-cited", own_.place); }

  static int depth_of(FigureShape shape) {
    if (shape == FigureShape::kDisc || shape == FigureShape::kSquare) return 0;
    return shape == FigureShape::kArrow || shape == FigureShape::kBetween ? 2 : 1;
  }

  void draw(const Constraint& constraint, const Look& look) {
    const std::vector<Cell>& cells = constraint.cells;
    switch (look.shape) {
      case FigureShape::kRule:
        return;
      case FigureShape::kLettered:
      case FigureShape::kCage:
        return cage(cells, look);
      case FigureShape::kOutside:
        return outside(cells, look);
      case FigureShape::kLine:
      case FigureShape::kSet:
      case FigureShape::kThermo:
        return line(cells, look);
      case FigureShape::kArrow:
        return arrow(cells, number_of(constraint, "circle"));
      case FigureShape::kBetween:
        return between(cells);
      case FigureShape::kDot:
      case FigureShape::kLetter:
      case FigureShape::kChevron:
        for (const Cell other : std::span(cells).subspan(1)) side_mark(cells.front(), other, look);
        return;
      case FigureShape::kDisc:
      case FigureShape::kSquare:
        for (const Cell cell : cells) parity(cell, look);
        return;
    }
  }

  // The first cell of each part that hangs together by sides. In a graph, every cell.
  std::vector<Cell> first_cells(const std::vector<Cell>& cells) const {
    std::vector<Cell> firsts;
    for (WideCells left = WideCells::from(cells); !left.empty();) {
      std::vector<Cell> piece = {left.front()};
      left.erase(piece.front());
      for (std::size_t next = 0; next < piece.size() && !geometry_.is_graph(); ++next) {
        for (const Cell cell : left.list()) {
          if (move_between(geometry_, piece[next], cell).length() != 1) continue;
          piece.push_back(cell);
          left.erase(cell);
        }
      }
      firsts.push_back(piece.front());
    }
    return firsts;
  }

  // In the cell's top corner, after what is already there. The outline breaks off round it. In a graph, where the
  // cell's name is at the top, they go down its right side.
  void write_in_corner(Cell cell, const std::string& kind, const std::string& words) {
    const bool is_graph = geometry_.is_graph();
    const double size = is_graph ? 11 : sum_size_;
    const Point box = {0.64 * size * static_cast<double>(words.size()) + 2, size + 1};
    const Point corner =
        board_.corner(cell) + (is_graph ? Point{side_ - 9, 1 + written_[cell]} : Point{2 + written_[cell], 2.5});
    written_[cell] += is_graph ? box.y : box.x + 3;
    own_.words.rectangle("paper", corner, box, 2);
    own_.words.text(kind, corner + box * 0.5, size, words);
  }

  // Outlines that share a cell lie one within the other. A letter joins the pieces of one.
  void cage(const std::vector<Cell>& cells, const Look& look) {
    constexpr std::size_t kLevels = 3;
    const WideCells inside = WideCells::from(cells);
    auto level = static_cast<std::size_t>(
        std::ranges::find_if(levels_, [&](const WideCells& taken) { return !taken.meets(inside); }) - levels_.begin());
    if (level == levels_.size()) levels_.emplace_back();
    levels_[level] |= inside;
    level %= kLevels;
    const bool is_lettered = look.shape == FigureShape::kLettered;
    const std::vector<Cell> firsts = first_cells(cells);
    const std::string tint =
        is_lettered || level > 0 ? fmt::format(" hue{}", (level + (is_lettered ? 1 : 0)) % kLevels) : "";
    const std::string outline = board_.outline(inside.list(), 4.5 + 3 * static_cast<double>(level));
    own_.outlines.path((is_lettered ? "lettered" : look.style) + tint, outline);
    cited(own_.edge).path("relied-edge", outline);
    std::string letter = look.figure;
    if (!is_lettered) letter = firsts.size() > 1 ? letter_name(pieces_++, 'A') : "";
    for (const Cell cell : firsts) {
      const std::string words = (!is_lettered && cell == firsts.front() ? look.figure : "") + letter;
      // The key names the cells of each letter, so one may give way.
      if (is_lettered && written_[cell] > side_ - 22) continue;
      if (!words.empty()) write_in_corner(cell, tint.empty() ? "total" : "total" + tint + "-ink", words);
    }
  }

  void outside(const std::vector<Cell>& cells, const Look& look) {
    const Point move = diagonal_move(geometry_, cells).value_or(Point());
    const Point corner = board_.centre(cells.front()) - move * (side_ / 2);
    const Point tip = corner - move * 3;
    own_.outlines.path(look.style, path_through({corner - move * 13, tip}) + path_of_head(tip, move.unit(), 5));
    own_.words.text("total", corner - move * 22, 16, look.figure);
    cited(own_.casing).disc("relied-fill", corner - move * 22, 13);
    cited(own_.casing).path("relied-thin", path_through({corner, board_.centre(cells.back()) + move * (side_ / 2)}));
  }

  // In the order of the cells. Those of a set that are listed in no such order are joined by the shortest stretches.
  std::vector<Stretch> stretches_of(std::span<const Cell> cells, bool is_set) const {
    std::vector<Stretch> stretches;
    for (std::size_t i = 1; i < cells.size(); ++i) stretches.emplace_back(cells[i - 1], cells[i]);
    if (cells.size() == 1) stretches.emplace_back(cells.front(), cells.front());
    const auto length = [&](Stretch each) { return move_between(geometry_, each.first, each.second).length(); };
    if (!is_set || std::ranges::all_of(stretches, [&](Stretch each) { return length(each) < 2; })) return stretches;
    std::vector<Stretch> open;
    for (const Cell cell : cells.subspan(1)) open.emplace_back(cells.front(), cell);
    for (Stretch& next : stretches) {
      next = std::ranges::min(open, {}, length);
      std::erase(open, next);
      for (Stretch& each : open) each = std::ranges::min(each, Stretch(next.second, each.second), {}, length);
    }
    return stretches;
  }

  // A stretch between cells that do not touch is thin and bent, so that it takes in none of the cells that it passes.
  void stroke(const std::string& style, const std::string& casing, const std::vector<Stretch>& stretches,
              double first_gap = 0, double last_gap = 0) {
    std::string near;
    std::string far;
    for (const Stretch& each : stretches) {
      Point from = board_.centre(each.first);
      Point to = board_.centre(each.second);
      const Point along = (to - from).unit();
      if (&each == &stretches.front()) from = from + along * first_gap;
      if (&each == &stretches.back()) to = to - along * last_gap;
      if (cells_touch(geometry_, each.first, each.second)) {
        near += path_through({from, to});
      } else {
        near += path_through({from, from + along}) + path_through({to - along, to});
        far += path_curve(from, (from + to) * 0.5 + along.turned() * (0.7 * side_), to);
      }
    }
    own_.lines.path(style, near);
    own_.lines.path(style + " leap", far);
    cited(own_.casing).path(casing, near);
    cited(own_.casing).path("relied-thin", far);
  }

  void line(const std::vector<Cell>& cells, const Look& look) {
    const std::vector<Stretch> stretches = stretches_of(cells, look.shape == FigureShape::kSet);
    std::size_t below = 0;  // the most lines of other looks that one of its stretches lies on
    for (const auto& [from, to] : stretches) {
      std::vector<std::string>& styles = styles_[std::minmax(from, to)];
      if (std::ranges::count(styles, look.style) == 0) styles.push_back(look.style);
      below = std::max(below, static_cast<std::size_t>(std::ranges::find(styles, look.style) - styles.begin()));
    }
    stroke(look.style + (below == 0   ? ""
                         : below == 1 ? " narrow"
                                      : " narrowest"),
           look.shape == FigureShape::kThermo ? "relied-widest" : "relied-wide", stretches);
    const Point start = board_.centre(cells.front());
    if (look.shape == FigureShape::kThermo) {
      own_.lines.disc("bulb", start, 0.92 * kCircle * side_);
      cited(own_.casing).disc("relied-fill", start, 0.92 * kCircle * side_ + 2.5);
    }
    if (look.figure.empty()) return;
    const Point middle = (start + board_.centre(stretches.front().second)) * 0.5;
    own_.words.disc("paper", middle, 7);
    own_.words.text("total", middle, 10, look.figure);
  }

  // A circle, or a pill that ends at another cell.
  void circle(const std::string& style, Cell first, Cell last) {
    const Point radius = Point{kCircle, kCircle} * side_;
    const Point corner = board_.centre(first) - radius;
    const Point size = board_.centre(last) + radius - corner;
    own_.lines.rectangle(style + " round", corner, size, radius.x);
    cited(own_.casing).rectangle("relied-thin round", corner, size, radius.x);
  }

  void arrow(const std::vector<Cell>& cells, int pill) {
    circle("shaft", cells.front(), cells[pill - 1]);
    std::vector<Cell> shaft(cells.begin() + pill - 1, cells.end());
    shaft.front() = std::ranges::min(std::span(cells).first(pill), {},
                                     [&](Cell cell) { return move_between(geometry_, cell, shaft[1]).length(); });
    const std::vector<Stretch> stretches = stretches_of(shaft, false);
    stroke("shaft", "relied-thin", stretches, kCircle * side_);
    const Point along = move_between(geometry_, stretches.back().first, shaft.back()).unit();
    const std::string head = path_of_head(board_.centre(shaft.back()), along, 11);
    own_.lines.path("shaft", head);
    cited(own_.casing).path("relied-thin", head);
  }

  void between(const std::vector<Cell>& cells) {
    for (const Cell end : {cells.front(), cells.back()}) circle("between", end, end);
    stroke("between", "relied-thin", stretches_of(cells, false), kCircle * side_, kCircle * side_);
  }

  // Marks on one side stand next to each other.
  void side_mark(Cell from, Cell to, const Look& look) {
    const auto [low, high] = std::minmax(from, to);
    const int earlier = side_marks_[{low, high}]++;
    const int shift = (earlier + 1) / 2 * (earlier % 2 == 0 ? -16 : 16);
    const Point at =
        (board_.centre(from) + board_.centre(to)) * 0.5 + move_between(geometry_, low, high).turned() * shift;
    draw_side_mark(own_.words, look, at, move_between(geometry_, from, to));
    cited(own_.edge).disc("relied-edge", at, 9.5);
  }

  void parity(Cell cell, const Look& look) {
    if (look.shape == FigureShape::kDisc) own_.lines.disc(look.style, board_.centre(cell), kCircle * side_);
    if (look.shape == FigureShape::kSquare) own_.lines.square(look.style, board_.centre(cell), 1.9 * kCircle * side_);
    cited(own_.edge).path("relied-edge", board_.outline({cell}, 3));
  }

  const PictureBoard& board_;
  const Geometry& geometry_;
  double side_;
  double sum_size_;
  Figures figures_;
  Parts own_;                                           // of the constraint in hand
  std::vector<WideCells> levels_;                       // the cells that have an outline at each inset
  std::vector<double> written_;                         // how much of each cell's corner is taken
  std::map<Stretch, std::vector<std::string>> styles_;  // of the lines that run there
  std::map<Stretch, int> side_marks_;
  int pieces_ = 0;  // the cages so far that are in several pieces
};

}  // namespace

Figures draw_figures(const PictureBoard& board, bool is_bare) { return FigurePainter(board, is_bare).paint(); }

void draw_sample(Canvas& canvas, const Look& look, Point centre) {
  const Point half = {9, 0};
  switch (look.shape) {
    case FigureShape::kRule:
    case FigureShape::kLettered:
      return;
    case FigureShape::kCage:
      return canvas.square(look.style, centre, 16);
    case FigureShape::kOutside:
      return canvas.path(look.style, path_through({centre - Point{5, 5}, centre + Point{5, 5}}) +
                                         path_of_head(centre + Point{5, 5}, Point{1, 1}.unit(), 5));
    case FigureShape::kThermo:
      canvas.disc("bulb", centre - half * 0.6, 7.5);
      [[fallthrough]];
    case FigureShape::kLine:
    case FigureShape::kSet:
      return canvas.path(look.style + " narrow", path_through({centre - half, centre + half}));
    case FigureShape::kArrow:
      canvas.disc("shaft round", centre - half, 5);
      return canvas.path("shaft", path_through({centre - half * 0.4, centre + half * 1.3}) +
                                      path_of_head(centre + half * 1.3, {1, 0}, 5));
    case FigureShape::kBetween:
      for (const Point end : {centre - half, centre + half}) canvas.disc("between round", end, 4.5);
      return canvas.path("between", path_through({centre - half * 0.4, centre + half * 0.4}));
    case FigureShape::kDot:
    case FigureShape::kLetter:
    case FigureShape::kChevron:
      return draw_side_mark(canvas, look, centre, {1, 0});
    case FigureShape::kDisc:
      return canvas.disc(look.style, centre, 8.5);
    case FigureShape::kSquare:
      return canvas.square(look.style, centre, 16);
  }
}

}  // namespace kempe
