#include "kempe/experiments/report/svg.hpp"

#include <fmt/core.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/markup.hpp"

namespace kempe::experiment::svg {

std::string text(double x, double y, std::string_view anchor, std::string_view words) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" style=\"text-anchor:{}\">{}</text>\n", x, y + 4.5, anchor,
                     escape_markup(words));
}

std::string line(double x1, double y1, double x2, double y2, std::string_view colour) {
  return fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"{}\"/>\n", x1, y1, x2, y2, colour);
}

std::string picture(double width, double height, const std::string& content) {
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" viewBox=\"0 0 {0:.0f} {1:.0f}\" "
      "font-family=\"sans-serif\" font-size=\"13\" fill=\"{2}\">\n"
      "<rect width=\"{0:.0f}\" height=\"{1:.0f}\" fill=\"white\"/>\n{3}</svg>\n",
      width, height, kInk, content);
}

std::string label(std::string_view words) {
  std::size_t end = 44;
  if (words.size() <= end) return std::string(words);
  while (end > 0 && continues_character(words[end])) --end;
  return std::string(words.substr(0, end)) + "...";
}

}  // namespace kempe::experiment::svg
