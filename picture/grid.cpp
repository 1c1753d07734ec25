#include "kempe/picture/grid.hpp"

#include <cassert>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/clashes.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "kempe/picture/layers.hpp"
#include "kempe/picture/overlay.hpp"
#include "kempe/picture/style.hpp"

namespace kempe {
namespace {

class GridPainter {
 public:
  GridPainter(const PictureBoard& board, const Position& position, std::span<const Scene> scenes,
              const PictureOptions& options)
      : board_(board),
        geometry_(board.geometry()),
        position_(position),
        scenes_(scenes),
        options_(options),
        shows_marks_(scenes.front().needs_marks && options.marks != Marks::kCited) {}

  Canvas paint() && {
    // A board that is played on keeps its look from move to move.
    const Figures figures = draw_figures(board_, !shows_marks_ && scenes_.front().roles.empty() && !options_.targets);
    std::vector<Overlay> overlays;
    overlays.reserve(scenes_.size());
    for (const Scene& scene : scenes_)
      overlays.push_back(draw_overlay(board_, figures, position_, scene, shows_marks_));
    const auto lay = [&](Canvas Overlay::*part) {
      Layers layers;
      for (const Overlay& overlay : overlays) layers.add(overlay.*part);
      layers.write(canvas_);
    };
    board_.draw_shade(canvas_);
    for (const auto& [cell, words] : options_.labels) fill_cell(canvas_, board_, "cell", cell);
    lay(&Overlay::tints);
    colour_regions();
    lay(&Overlay::casings);
    canvas_.append(figures.lines.shapes());
    highlight();
    board_.draw_lines(canvas_);
    canvas_.append(figures.outlines.shapes());
    lay(&Overlay::edges);
    board_.draw_coordinates(canvas_);
    lay(&Overlay::strokes);
    canvas_.append(figures.words.shapes());
    write_digits();
    lay(&Overlay::signs);
    lay(&Overlay::symbols);
    if (!overlays.front().numbers.shapes().empty()) {
      // Only the whole step has numbers. Each lies on a shape, so they keep their order in a layer of their own.
      canvas_.with("data-lines", "0").group("layer shown", overlays.front().numbers.shapes());
    }
    for (const auto& [cell, words] : options_.labels)
      canvas_.text("label", board_.corner(cell) + Point{4, 9}, 11, words);
    for (Cell cell = 0; options_.targets && cell < geometry_.cell_count(); ++cell) add_target(cell);
    return std::move(canvas_);
  }

 private:
  Point at(Candidate candidate) const { return spot_of(board_, position_, candidate); }

  // A region's shape does not tell a page where its candidates lie.
  void add_target(Cell cell) {
    const Point corner = board_.corner(cell);
    if (geometry_.is_graph())
      canvas_.with("data-box", fmt::format("{:.1f} {:.1f} {}", corner.x, corner.y, board_.cell_side()));
    fill_cell(canvas_, board_, "target", cell);
  }

  void colour_regions() {
    for (Cell cell = 0; geometry_.is_graph() && cell < geometry_.cell_count(); ++cell) {
      if (!position_.is_filled(cell)) continue;
      fill_cell(canvas_, board_, fmt::format("colour{}", position_.filling()[cell] % kMapColours + 1), cell);
    }
  }

  void highlight() {
    for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
      if (!position_.is_filled(cell) && !shows_marks_) continue;
      const double side = position_.is_filled(cell) ? 0.8 * board_.cell_side() : 2 * PictureBoard::kMarkRadius;
      for (const Digit digit : position_.candidates(cell) & options_.highlight) {
        canvas_.square("highlight", at({cell, digit}), side, side / 5);
      }
    }
  }

  void write_digits() {
    const Scene& scene = scenes_.front();
    const WideCells clashes = clashing_cells(geometry_, position_.filling());
    std::vector<std::pair<Point, char>> givens;
    std::vector<std::pair<Point, char>> filled;
    std::vector<std::pair<Point, char>> marks;
    for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
      if (position_.is_filled(cell)) {
        (position_.is_given(cell) ? givens : filled)
            .emplace_back(board_.centre(cell), symbol_of(position_.filling()[cell]));
        if (clashes.contains(cell)) underline_clash(cell);
      } else if (shows_marks_) {
        for (const Digit digit : position_.candidates(cell)) {
          // A sign has its own digit. With layers the mark must be there too, and the sign covers it.
          if (scenes_.size() > 1 || !scene.roles.contains({cell, digit}))
            marks.emplace_back(at({cell, digit}), symbol_of(digit));
        }
      }
    }
    canvas_.texts("given", board_.digit_size(), givens);
    canvas_.texts("filled", board_.digit_size(), filled);
    const bool is_busy = !scene.arrows.empty() || !scene.numbers.empty();
    const std::string kind = geometry_.is_plain() ? "mark" : "mark firm";  // which reads on lines and colours
    canvas_.texts(is_busy ? kind + " quiet" : kind, PictureBoard::kMarkSize + (geometry_.is_graph() ? 3 : 0), marks);
  }

  void underline_clash(Cell cell) {
    std::vector<Point> zigzag;
    for (int i = -3; i <= 3; ++i) {
      zigzag.push_back(board_.centre(cell) + Point{0.09 * i, i % 2 == 0 ? 0.31 : 0.38} * board_.cell_side());
    }
    canvas_.with("data-clash", cell_name(geometry_, cell)).path("clash", path_through(zigzag));
  }

  const PictureBoard& board_;
  const Geometry& geometry_;
  const Position& position_;
  std::span<const Scene> scenes_;
  const PictureOptions& options_;
  bool shows_marks_;
  Canvas canvas_;
};

}  // namespace

Canvas draw_grid(const PictureBoard& board, const Position& position, std::span<const Scene> scenes,
                 const PictureOptions& options) {
  assert(!scenes.empty());
  return GridPainter(board, position, scenes, options).paint();
}

}  // namespace kempe
