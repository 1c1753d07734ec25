#pragma once

// The parts that all plots share. They use no style sheet, which would reach every other picture of a page.

#include <string>
#include <string_view>

namespace kempe::experiment::svg {

inline constexpr double kLetterWidth = 7.4;  // generous, since the reader's font is unknown
inline constexpr const char* kInk = "#1c2530";
inline constexpr const char* kFaint = "#dde2e7";
inline constexpr const char* kColour = "#3f7cb8";

// `anchor` is start, middle or end, and `y` the middle of the line.
std::string text(double x, double y, std::string_view anchor, std::string_view words);
std::string line(double x1, double y1, double x2, double y2, std::string_view colour);
std::string picture(double width, double height, const std::string& content);
// A label cut to a length that leaves room for the plot.
std::string label(std::string_view words);

}  // namespace kempe::experiment::svg
