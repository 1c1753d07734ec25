#pragma once

#include <string>
#include <string_view>

#include "kempe/picture/canvas.hpp"

namespace kempe::experiment {

// What all plots share. They take their look from attributes, since a style sheet would reach every other picture of a
// page.
class PlotCanvas : public Canvas {
 public:
  static constexpr const char* kInk = "#1c2530";
  static constexpr const char* kFaint = "#dde2e7";

  // The words, cut to a length that leaves room for the plot.
  static std::string label(std::string_view words);
  // It is generous, since the reader's font is unknown.
  static double label_width(std::string_view words) { return 7.4 * static_cast<double>(label(words).size()); }

  // `anchor` is start, middle or end.
  void write(Point at, std::string_view anchor, std::string_view words);
  void line(Point from, Point to, std::string_view colour);
  std::string document(double width, double height) const;
};

}  // namespace kempe::experiment
