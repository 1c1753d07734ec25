#include "kempe/picture/grid.hpp"

#include <algorithm>
#include <utility>

#include "kempe/core/words.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "kempe/picture/signs.hpp"

namespace kempe {
namespace {

constexpr double kRing = 0.38;  // the radius of the ring round a filled cell, in cells

class Painter {
 public:
  Painter(const PictureBoard& board, const Position& position, const Scene& scene, const PictureOptions& options)
      : board_(board),
        geometry_(board.geometry()),
        position_(position),
        scene_(scene),
        options_(options),
        shows_marks_(scene.needs_marks && options.marks != Marks::kCited) {}

  Canvas paint() && {
    board_.draw_shade(canvas_);
    tint();
    board_.draw_lines(canvas_);
    board_.draw_coordinates(canvas_);
    outline();
    for (const Cell cell : scene_.sources) {
      canvas_.about("source", cell_name(geometry_, cell))
          .disc("source", board_.centre(cell), kRing * board_.cell_side());
    }
    for (const Hatch& each : scene_.hatches) hatch(each);
    connect();
    write_digits();
    for (const auto& [candidate, role] : scene_.roles) sign(candidate, role);
    for (const auto& [cell, words] : options_.labels)
      canvas_.text("label", board_.corner(cell) + Point{4, 9}, 11, words);
    for (Cell cell = 0; options_.targets && cell < geometry_.cell_count(); ++cell) fill("target", cell);
    return std::move(canvas_);
  }

 private:
  // A filled cell has one large digit in place of its candidates.
  Point at(Candidate candidate) const {
    return position_.filling()[candidate.cell] == candidate.digit ? board_.centre(candidate.cell)
                                                                  : board_.centre(candidate);
  }

  std::vector<Point> points(const Candidates& candidates) const {
    std::vector<Point> all(candidates.size());
    std::ranges::transform(candidates, all.begin(), [&](Candidate candidate) { return at(candidate); });
    return all;
  }

  void fill(std::string_view kind, Cell cell) {
    canvas_.about("cell", cell_name(geometry_, cell)).square(kind, board_.centre(cell), board_.cell_side());
  }

  void edge(std::string_view kind, House house, double inset) {
    canvas_.about("house", house_name(geometry_, house)).path(kind, board_.outline(geometry_.cells(house), inset));
  }

  void tint() {
    for (const House house : scene_.base) {
      for (const Cell cell : geometry_.cells(house)) canvas_.square("base", board_.centre(cell), board_.cell_side());
    }
    for (const Cell cell : scene_.cells) fill("cell", cell);
    for (const auto& [cell, words] : options_.labels) fill("cell", cell);
    for (const Cell cell : scene_.system) fill("system", cell);
    for (const auto& [candidate, role] : scene_.roles) {
      if (role == Role::kPlace) fill("solved", candidate.cell);
    }
    for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
      if (!position_.is_filled(cell) && !shows_marks_) continue;
      const double side = position_.is_filled(cell) ? 0.8 * board_.cell_side() : 2 * PictureBoard::kMarkRadius;
      for (const Digit digit : position_.candidates(cell) & options_.highlight) {
        canvas_.square("highlight", at({cell, digit}), side, side / 5);
      }
    }
  }

  void outline() {
    for (const House house : scene_.base) edge("base-edge", house, 2);
    for (const House house : scene_.cover) edge("cover", house, 4);
    canvas_.path("system-edge", board_.outline(scene_.system, 2));
    for (int index = 0; index < std::ssize(scene_.sets); ++index) outline_set(index);
    for (const auto& [candidate, role] : scene_.roles) {
      if (role == Role::kPlace) canvas_.path("solved-edge", board_.outline({candidate.cell}, 2));
    }
  }

  // A set need not be in one piece, so each of its cells carries its letter, in a corner that goes with the colour.
  void outline_set(int index) {
    const int colour = index % 3;
    canvas_.path("set" + std::to_string(colour), board_.outline(scene_.sets[index], 2 + 1.5 * colour));
    if (scene_.sets.size() < 2) return;
    const Point corner = Point{colour == 1 ? 1.0 : -1.0, colour == 2 ? 1.0 : -1.0} * (board_.cell_side() / 2 - 3.5);
    for (const Cell cell : scene_.sets[index]) {
      canvas_.disc("tag" + std::to_string(colour), board_.centre(cell) + corner, 5);
      canvas_.text("reverse", board_.centre(cell) + corner, 8, std::string(1, static_cast<char>('a' + index % 26)));
    }
  }

  // Along a line it is a stroke from the digit to the last barred cell on each side. Any other house is outlined.
  void hatch(const Hatch& each) {
    const Point source = board_.centre(each.source);
    const double radius = kRing * board_.cell_side();
    for (const Cell cell : each.barred) {
      if (!shows_marks_) draw_bar(canvas_, board_.centre(cell));
    }
    if (!each.is_straight) return edge("cover", each.house, 4);
    const auto [first, last] = std::ranges::minmax(each.barred);
    for (const Cell end : {std::min(first, each.source), std::max(last, each.source)}) {
      if (end == each.source) continue;
      const Point along = (board_.centre(end) - source).unit();
      canvas_.path("hatch", path_through({source + along * radius, board_.centre(end) + along * radius}));
    }
  }

  // An arrow joins the nearest members of its two groups.
  std::pair<Point, Point> ends(const Arrow& arrow) const {
    std::vector<std::pair<Point, Point>> pairs;
    for (const Point from : points(arrow.from)) {
      for (const Point to : points(arrow.to)) pairs.emplace_back(from, to);
    }
    return std::ranges::min(pairs, {}, [](const std::pair<Point, Point>& pair) {
      const double length = (pair.first - pair.second).length();
      return length > 0 ? length : 1e9;
    });
  }

  void connect() {
    std::vector<Point> signs;
    for (const auto& [candidate, role] : scene_.roles) signs.push_back(at(candidate));
    for (const Candidates& truth : scene_.joined) canvas_.path("strong", path_through(points(truth)));
    for (const Candidates& group : scene_.groups) canvas_.path("group", path_through(points(group)));
    for (const Arrow& arrow : scene_.arrows) {
      const auto [from, to] = ends(arrow);
      draw_arrow(canvas_, arrow.kind, from, to, signs);
    }
  }

  void write_digits() {
    std::vector<std::pair<Point, char>> givens;
    std::vector<std::pair<Point, char>> filled;
    std::vector<std::pair<Point, char>> marks;
    for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
      if (position_.is_filled(cell)) {
        (position_.is_given(cell) ? givens : filled)
            .emplace_back(board_.centre(cell), symbol_of(position_.filling()[cell]));
        underline_clash(cell);
      } else if (shows_marks_) {
        for (const Digit digit : position_.candidates(cell)) {
          if (!scene_.roles.contains({cell, digit})) marks.emplace_back(at({cell, digit}), symbol_of(digit));
        }
      }
    }
    canvas_.texts("given", board_.digit_size(), givens);
    canvas_.texts("filled", board_.digit_size(), filled);
    canvas_.texts(scene_.arrows.empty() ? "mark" : "mark quiet", PictureBoard::kMarkSize, marks);
  }

  void underline_clash(Cell cell) {
    const auto is_same = [&](Cell peer) { return position_.filling()[peer] == position_.filling()[cell]; };
    if (std::ranges::none_of(geometry_.peers(cell), is_same)) return;
    std::vector<Point> zigzag;
    for (int i = -3; i <= 3; ++i) {
      zigzag.push_back(board_.centre(cell) + Point{0.09 * i, i % 2 == 0 ? 0.31 : 0.38} * board_.cell_side());
    }
    canvas_.about("clash", cell_name(geometry_, cell)).path("clash", path_through(zigzag));
  }

  void sign(Candidate candidate, Role role) {
    const std::string name = candidate_name(geometry_, candidate);
    const std::string symbol(1, symbol_of(candidate.digit));
    const Point centre = board_.centre(candidate.cell);
    if (position_.filling()[candidate.cell] == candidate.digit) {
      if (role == Role::kRemove) draw_strike(canvas_.about("candidate", name), centre, 0.3 * board_.cell_side());
    } else if (role == Role::kPlace && !scene_.needs_marks) {
      canvas_.about("candidate", name).text("new", centre, board_.digit_size(), symbol);
    } else {
      draw_sign(canvas_, role, at(candidate), symbol, name);
    }
  }

  const PictureBoard& board_;
  const Geometry& geometry_;
  const Position& position_;
  const Scene& scene_;
  const PictureOptions& options_;
  bool shows_marks_;
  Canvas canvas_;
};

}  // namespace

Canvas draw_grid(const PictureBoard& board, const Position& position, const Scene& scene,
                 const PictureOptions& options) {
  return Painter(board, position, scene, options).paint();
}

}  // namespace kempe
