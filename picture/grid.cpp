#include "kempe/picture/grid.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "kempe/core/words.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "kempe/picture/layers.hpp"
#include "kempe/picture/overlay.hpp"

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
    std::vector<Overlay> overlays;
    overlays.reserve(scenes_.size());
    for (const Scene& scene : scenes_) overlays.push_back(draw_overlay(board_, position_, scene, shows_marks_));
    const auto lay = [&](Canvas Overlay::*part) {
      Layers layers;
      for (const Overlay& overlay : overlays) layers.add(overlay.*part);
      layers.write(canvas_);
    };
    board_.draw_shade(canvas_);
    for (const auto& [cell, words] : options_.labels) fill_cell(canvas_, board_, "cell", cell);
    lay(&Overlay::tints);
    highlight();
    board_.draw_lines(canvas_);
    board_.draw_coordinates(canvas_);
    lay(&Overlay::strokes);
    write_digits();
    lay(&Overlay::signs);
    lay(&Overlay::symbols);
    if (!overlays.front().numbers.shapes().empty()) {
      // Only the whole step has numbers. Each lies on a shape, so they keep their order in a layer of their own.
      canvas_.with("data-lines", "0").group("layer shown", overlays.front().numbers.shapes());
    }
    for (const auto& [cell, words] : options_.labels)
      canvas_.text("label", board_.corner(cell) + Point{4, 9}, 11, words);
    for (Cell cell = 0; options_.targets && cell < geometry_.cell_count(); ++cell)
      fill_cell(canvas_, board_, "target", cell);
    return std::move(canvas_);
  }

 private:
  Point at(Candidate candidate) const { return spot_of(board_, position_, candidate); }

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
          // A sign has its own digit. With layers the mark must be there too, and the sign covers it.
          if (scenes_.size() > 1 || !scene.roles.contains({cell, digit}))
            marks.emplace_back(at({cell, digit}), symbol_of(digit));
        }
      }
    }
    canvas_.texts("given", board_.digit_size(), givens);
    canvas_.texts("filled", board_.digit_size(), filled);
    const bool is_busy = !scene.arrows.empty() || !scene.numbers.empty();
    canvas_.texts(is_busy ? "mark quiet" : "mark", PictureBoard::kMarkSize, marks);
  }

  void underline_clash(Cell cell) {
    const auto is_same = [&](Cell peer) { return position_.filling()[peer] == position_.filling()[cell]; };
    if (std::ranges::none_of(geometry_.peers(cell), is_same)) return;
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
