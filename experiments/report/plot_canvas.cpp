#include "kempe/experiments/report/plot_canvas.hpp"

#include <cmath>

#include "kempe/core/text.hpp"

namespace kempe::experiment {

std::string PlotCanvas::label(std::string_view words) {
  std::size_t end = 44;
  if (words.size() <= end) return std::string(words);
  while (end > 0 && continues_character(words[end])) --end;
  return std::string(words.substr(0, end)) + "...";
}

void PlotCanvas::write(Point at, std::string_view anchor, std::string_view words) {
  with("text-anchor", anchor).text("", at, 13, words);
}

void PlotCanvas::line(Point from, Point to, std::string_view colour) {
  with("stroke", colour).path("", path_through({from, to}));
}

std::string PlotCanvas::document(double width, double height) const {
  Canvas page;
  page.with("fill", "white").rectangle("", {}, {std::round(width), std::round(height)});
  page.append(shapes());
  return page.with("font-family", "sans-serif").with("fill", kInk).svg("", width, height);
}

}  // namespace kempe::experiment
