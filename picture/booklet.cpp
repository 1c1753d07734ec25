#include "kempe/picture/booklet.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/formats/text/markup.hpp"
#include "kempe/picture/grid.hpp"
#include "kempe/picture/key.hpp"
#include "kempe/picture/style.hpp"

namespace kempe {
namespace {

// A sheet has 180 by 245 mm, which A4 and Letter both hold.
constexpr std::string_view kBookletStyle = R"(
@page{margin:15mm}
body{margin:0;background:#fff;color:#000;font:11pt sans-serif}
section{width:180mm;margin:0 auto;break-inside:avoid}
section+section{break-before:page}
@media screen{section{margin:10mm auto}}
h1{margin:0 0 6mm;padding-bottom:2mm;border-bottom:.3mm solid;font-size:15pt;overflow-wrap:anywhere}
section>div{display:grid;grid-template-columns:repeat(var(--across),minmax(0,1fr));gap:calc(24mm/var(--across)) 8mm}
figure{margin:0}
figure svg{display:block;width:100%;height:auto}
figure svg .thin{stroke:#888}
figcaption{margin:0 1mm 1mm;overflow-wrap:anywhere}
figcaption small{display:block;color:#444;font-size:8.5pt}
)";

// Rules below a grid, or a tall outline, must not push it off its sheet.
constexpr std::string_view kVariantBookletStyle = "figure svg{max-height:calc(215mm/var(--across) - 6mm)}";

// The grid alone, without the coordinates of other pictures. A puzzle has its rules below it, and a solution has not.
std::string booklet_grid(const Position& position, bool has_rules) {
  constexpr double kWidestText = 480;
  const PictureBoard board(position.geometry());
  const double edge = 3 + board.rim();
  const Point size = board.size() + Point{2 * edge, 2 * edge};
  const std::vector<Scene> scenes = {scene_of(position, {}, 0)};
  Canvas canvas;
  canvas.add(draw_grid(board, position, scenes, {}), {edge, edge});
  PictureColumn rules(kWidestText);
  const double scale = size.x / kWidestText;
  if (has_rules) {
    rules.add_rules(board.looks());
    rules.add_legend(board.looks());
  }
  if (rules.height() > 0) canvas.add(rules.canvas(), {0, size.y}, scale);
  return svg_element(size.x, size.y + rules.height() * scale, Theme::kPage, "A grid", canvas.shapes());
}

std::string booklet_sheets(const std::string& heading, const std::vector<std::string>& figures, int across, int down) {
  std::string html;
  const auto on_sheet = static_cast<std::size_t>(across) * down;
  for (std::size_t first = 0; first < figures.size(); first += on_sheet) {
    html += fmt::format("<section>\n<h1>{}</h1>\n<div style=\"--across:{}\">\n", escape_markup(heading), across);
    for (std::size_t at = first; at < std::min(first + on_sheet, figures.size()); ++at) html += figures[at];
    html += "</div>\n</section>\n";
  }
  return html;
}

}  // namespace

std::string booklet_page(const std::string& title, const std::vector<BookletPuzzle>& puzzles) {
  constexpr int kLargestSmallGrid = 12;
  std::vector<std::string> fronts;
  std::vector<std::string> backs;
  bool is_large = false;  // or has pencil marks, which need as much room
  bool has_variant = false;
  for (const auto& [position, solution, grade, ratings] : puzzles) {
    const Geometry& geometry = position.geometry();
    is_large |= std::max(geometry.size(), geometry.outline().columns) > kLargestSmallGrid || position.has_marks();
    is_large |= geometry.is_graph();
    has_variant |= !geometry.is_plain();
    Position solved = position;
    for (Cell cell = 0; cell < std::ssize(solution); ++cell) {
      if (!solved.is_filled(cell)) solved.place({cell, solution[cell]});
    }
    const std::size_t number = fronts.size() + 1;
    fronts.push_back(fmt::format("<figure><figcaption><b>{}. {}</b><small>{}</small></figcaption>\n{}</figure>\n",
                                 number, escape_markup(grade), escape_markup(ratings), booklet_grid(position, true)));
    backs.push_back(
        fmt::format("<figure><figcaption><b>{}.</b></figcaption>\n{}</figure>\n", number, booklet_grid(solved, false)));
  }
  const int across = is_large ? 1 : 2;
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\" data-theme=\"light\">\n<head>\n<meta charset=\"utf-8\">\n<title>{}</title>\n"
      "<style>{}{}</style>\n</head>\n<body>\n{}{}</body>\n</html>\n",
      escape_markup(title),
      page_picture_style() + (has_variant ? page_variant_style() + std::string(kVariantBookletStyle) : ""),
      kBookletStyle, booklet_sheets(title, fronts, across, across),
      booklet_sheets(title + ": solutions", backs, across + 1, across + 1));
}

}  // namespace kempe
