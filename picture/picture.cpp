// From the top: the title, the grid, the rules that have no place in it, the key and the caption.

#include "kempe/picture/picture.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "kempe/picture/argument_scenes.hpp"
#include "kempe/picture/grid.hpp"
#include "kempe/picture/key.hpp"
#include "kempe/picture/style.hpp"

namespace kempe {
namespace {

constexpr double kLabelRoom = 12;
constexpr double kNarrowestText = 360;
constexpr double kWidestText = 720;  // on a wider grid the words grow, so that they stay legible when it is scaled down

std::string spoken_name(const Position& position, const Step& step, const PictureOptions& options) {
  constexpr std::size_t kLongest = 600;
  const std::string_view words =
      options.line > 0 ? std::string_view(step.argument[options.line - 1].text) : step.headline();
  if (!words.empty() && words.size() <= kLongest) return std::string(words);
  if (!options.title.empty()) return options.title;
  if (!step.rule.empty()) return "A step of the rule " + step.rule;
  const Outline& outline = position.geometry().outline();
  if (!outline.is_graph) return fmt::format("A grid of {} by {} cells", outline.rows, outline.columns);
  return fmt::format("A {} of {} cells", outline.squares.empty() ? "graph" : "map", outline.cell_count);
}

}  // namespace

std::string draw_picture(const Position& position, const Step& step, const PictureOptions& options) {
  const PictureBoard board(position.geometry(), options.labels.empty() ? 0 : kLabelRoom);
  std::vector<Scene> scenes;
  scenes.push_back(scene_of(position, step, options.line, options.links));
  scenes.front().needs_marks |= options.marks == Marks::kAll || options.highlight.any();
  if (options.layers) {
    const ArgumentScenes argument(position, step);
    for (int index = 0; index < std::ssize(step.argument); ++index) scenes.push_back(argument.line(index));
  }
  const Point rim = {board.rim(), board.rim()};
  const Point size = board.size() + rim * 2;
  const double scale = std::max(1.0, size.x / kWidestText);
  const double text_width = std::max(kNarrowestText, size.x / scale);
  PictureColumn above(text_width);
  above.add_text("cited left", 17, options.title);
  PictureColumn below(text_width);
  below.add_rules(board.looks());
  if (options.key) below.add_legend(board.looks());
  if (options.key) below.add_key(position.geometry(), scenes);
  below.add_text("left", 14, options.caption);

  const bool has_words = above.height() + below.height() > 0;
  const double edge = has_words ? 14 * scale : 4;
  const double margin = std::round(std::max(edge, 0.42 * board.cell_side()));  // with room for the coordinates
  Canvas canvas;
  double bottom = above.height() > 0 ? edge / 2 : 0;
  if (above.height() > 0) canvas.add(above.canvas(), {margin, bottom}, scale);
  bottom += above.height() * scale + margin;
  canvas.add(draw_grid(board, position, scenes, options), Point{margin, std::round(bottom)} + rim);
  bottom = std::round(bottom) + size.y + edge;
  if (below.height() > 0) {
    canvas.add(below.canvas(), {margin, bottom - edge / 3}, scale);
    bottom += below.height() * scale + edge / 3;
  }
  const double width = margin + (has_words ? text_width * scale : size.x) + edge;
  return svg_element(width, bottom, options.theme, spoken_name(position, step, options), canvas.shapes(),
                     !position.geometry().is_plain());
}

}  // namespace kempe
