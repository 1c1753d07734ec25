#include "kempe/picture/overlay.hpp"

#include <algorithm>
#include <utility>

#include "kempe/core/words.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "kempe/picture/signs.hpp"

namespace kempe {
namespace {

constexpr double kRing = 0.38;  // the radius of the ring round a filled cell, in cells

class OverlayPainter {
 public:
  OverlayPainter(const PictureBoard& board, const Figures& figures, const Position& position, const Scene& scene,
                 bool shows_marks)
      : board_(board),
        figures_(figures),
        geometry_(board.geometry()),
        position_(position),
        scene_(scene),
        shows_marks_(shows_marks) {}

  Overlay paint() && {
    tint();
    for (const int place : scene_.constraints) cite(place);
    outline();
    for (const Cell cell : scene_.sources) {
      overlay_.strokes.with("data-source", cell_name(geometry_, cell))
          .disc("source", board_.centre(cell), kRing * board_.cell_side());
    }
    for (const Hatch& each : scene_.hatches) hatch(each);
    connect();
    for (const auto& [candidate, role] : scene_.roles) sign(candidate, role);
    for (const auto& [candidate, number] : scene_.numbers) draw_number(overlay_.numbers, at(candidate), number);
    return std::move(overlay_);
  }

 private:
  Point at(Candidate candidate) const { return spot_of(board_, position_, candidate); }

  std::vector<Point> points(const Candidates& candidates) const {
    std::vector<Point> all;
    all.reserve(candidates.size());
    for (const Candidate candidate : candidates) all.push_back(at(candidate));
    return all;
  }

  void edge(std::string_view kind, House house, double inset) {
    overlay_.strokes.with("data-house", house_name(geometry_, house))
        .path(kind, board_.outline(geometry_.cells(house), inset));
  }

  void tint() {
    WideCells in_base;
    for (const House house : scene_.base) in_base |= geometry_.masks<WideCells>().houses[house];
    for (const Cell cell : in_base - WideCells::from(scene_.cells)) board_.fill(overlay_.tints, "base", cell);
    for (const Cell cell : scene_.cells) fill_cell(overlay_.tints, board_, "cell", cell);
    for (const Cell cell : scene_.system) fill_cell(overlay_.tints, board_, "system", cell);
    for (const Cell cell : scene_.emptied) fill_cell(overlay_.tints, board_, "emptied", cell);
    for (const auto& [candidate, role] : scene_.roles) {
      if (role == Role::kPlace) fill_cell(overlay_.tints, board_, "solved", candidate.cell);
    }
  }

  // A rule that has no place is marked where it joins two cells that the scene has signs in.
  void cite(int place) {
    const std::string name = std::to_string(place);
    overlay_.casings.append(figures_.casings[place].shapes());
    overlay_.edges.append(figures_.edges[place].shapes());
    if (board_.looks()[place].shape != FigureShape::kRule) return;
    WideCells shown = WideCells::from(scene_.cells);
    for (const auto& [candidate, role] : scene_.roles) shown.insert(candidate.cell);
    for (const FillingTable& table : geometry_.definitions()[place].tables) {
      if (table.cells.size() != 2 || !WideCells::from(table.cells).within(shown)) continue;
      const Point middle = (board_.centre(table.cells.front()) + board_.centre(table.cells.back())) * 0.5;
      const Point half = (middle - board_.centre(table.cells.front())).turned() * 0.6;
      overlay_.edges.with("data-cited", name).path("relied-side", path_through({middle - half, middle + half}));
    }
  }

  void outline() {
    for (const House house : scene_.base) edge("base-edge", house, 2);
    for (const House house : scene_.summed) edge("summed", house, 0);
    for (const House house : scene_.cover) edge("cover", house, 4);
    overlay_.strokes.path("system-edge", board_.outline(scene_.system, 2));
    overlay_.strokes.path("emptied-edge", board_.outline(scene_.emptied, 2));
    for (int index = 0; index < std::ssize(scene_.sets); ++index) outline_set(index);
    for (const auto& [candidate, role] : scene_.roles) {
      if (role == Role::kPlace) overlay_.strokes.path("solved-edge", board_.outline({candidate.cell}, 2));
    }
  }

  // A set need not be in one piece, so each of its cells carries its letter, in a corner that goes with the colour.
  void outline_set(int index) {
    const int colour = index % 3;
    overlay_.strokes.path("set" + std::to_string(colour), board_.outline(scene_.sets[index], 2 + 1.5 * colour));
    if (scene_.sets.size() < 2) return;
    const Point corner = Point{colour == 1 ? 1.0 : -1.0, colour == 2 ? 1.0 : -1.0} * (board_.cell_side() / 2 - 3.5);
    for (const Cell cell : scene_.sets[index]) {
      overlay_.signs.disc("tag" + std::to_string(colour), board_.centre(cell) + corner, 5);
      overlay_.symbols.text("reverse", board_.centre(cell) + corner, 8,
                            std::string(1, static_cast<char>('a' + index % 26)));
    }
  }

  // Along a line it is a stroke from the digit to the last barred cell on each side. Any other house is outlined.
  void hatch(const Hatch& each) {
    const Point source = board_.centre(each.source);
    const double radius = kRing * board_.cell_side();
    for (const Cell cell : each.barred) {
      if (!shows_marks_) draw_bar(overlay_.strokes, board_.centre(cell));
    }
    if (!each.house) {
      for (const Cell cell : each.barred) {
        const Point along = (board_.centre(cell) - source).unit();
        overlay_.strokes.path("hatch", path_through({source + along * radius, board_.centre(cell) - along * 12}));
      }
      return;
    }
    if (!each.is_straight) return edge("cover", *each.house, 4);
    const auto [first, last] = std::ranges::minmax(each.barred);
    for (const Cell end : {std::min(first, each.source), std::max(last, each.source)}) {
      if (end == each.source) continue;
      const Point along = (board_.centre(end) - source).unit();
      overlay_.strokes.path("hatch", path_through({source + along * radius, board_.centre(end) + along * radius}));
    }
  }

  // An arrow joins the nearest members of its two groups.
  std::pair<Point, Point> ends(const Arrow& arrow) const {
    std::pair<Point, Point> nearest;
    double least = 0;
    for (const Point from : points(arrow.from)) {
      for (const Point to : points(arrow.to)) {
        const double length = (from - to).length();
        if (least > 0 && (length == 0 || length >= least)) continue;
        nearest = {from, to};
        least = length;
      }
    }
    return nearest;
  }

  // A band through its candidates. One candidate alone gets a dot.
  void cover_link(const Candidates& link) {
    std::vector<Point> way = points(link);
    if (way.size() == 1) way.push_back(way.front());
    overlay_.strokes.path("link", path_through(way));
  }

  void connect() {
    std::vector<Point> signs;
    signs.reserve(scene_.roles.size());
    for (const auto& [candidate, role] : scene_.roles) signs.push_back(at(candidate));
    for (const Candidates& link : scene_.links) cover_link(link);
    for (const Candidates& truth : scene_.joined) overlay_.strokes.path("strong", path_through(points(truth)));
    for (const Candidates& group : scene_.groups) overlay_.strokes.path("group", path_through(points(group)));
    for (const Arrow& arrow : scene_.arrows) {
      const auto [from, to] = ends(arrow);
      draw_arrow(overlay_.strokes, arrow.kind, from, to, signs, arrow.is_earlier);
    }
  }

  void sign(Candidate candidate, Role role) {
    const std::string name = candidate_name(geometry_, candidate);
    const std::string symbol(1, symbol_of(candidate.digit));
    const Point centre = board_.centre(candidate.cell);
    if (position_.filling()[candidate.cell] == candidate.digit) {
      if (role != Role::kRemove && role != Role::kDenied) return;
      draw_strike(overlay_.symbols.with("data-candidate", name), centre, 0.3 * board_.cell_side());
    } else if (role == Role::kPlace && !scene_.needs_marks) {
      overlay_.symbols.with("data-candidate", name).text("new", centre, board_.digit_size(), symbol);
    } else {
      draw_sign(overlay_.signs.with("data-candidate", name), role, at(candidate));
      draw_symbol(overlay_.symbols, role, at(candidate), symbol);
    }
  }

  const PictureBoard& board_;
  const Figures& figures_;
  const Geometry& geometry_;
  const Position& position_;
  const Scene& scene_;
  bool shows_marks_;
  Overlay overlay_;
};

}  // namespace

Overlay draw_overlay(const PictureBoard& board, const Figures& figures, const Position& position, const Scene& scene,
                     bool shows_marks) {
  return OverlayPainter(board, figures, position, scene, shows_marks).paint();
}

Point spot_of(const PictureBoard& board, const Position& position, Candidate candidate) {
  return position.filling()[candidate.cell] == candidate.digit ? board.centre(candidate.cell) : board.centre(candidate);
}

void fill_cell(Canvas& canvas, const PictureBoard& board, std::string_view kind, Cell cell) {
  board.fill(canvas.with("data-cell", cell_name(board.geometry(), cell)), kind, cell);
}

}  // namespace kempe
