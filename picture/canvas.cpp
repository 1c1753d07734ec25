#include "kempe/picture/canvas.hpp"

#include <cmath>

#include <fmt/core.h>

#include "kempe/formats/text/markup.hpp"

namespace kempe {
namespace {

// To a tenth, which keeps files short and the same on every platform. Adding 0 turns -0 into 0.
double rounded(double value) { return std::round(value * 10) / 10 + 0.0; }

std::string pair(Point point) { return fmt::format("{} {}", rounded(point.x), rounded(point.y)); }

// Not every SVG program can centre a text on its point, so the baseline goes half a figure's height below.
std::string baseline(Point at, double size) {
  return fmt::format(R"( x="{}" y="{}")", rounded(at.x), rounded(at.y + 0.36 * size));
}

}  // namespace

double Point::length() const { return std::sqrt(x * x + y * y); }

Point Point::unit() const { return length() > 0 ? *this * (1 / length()) : *this; }

std::string path_through(const std::vector<Point>& points) {
  std::string data;
  for (const Point point : points) data += (data.empty() ? 'M' : 'L') + pair(point);
  return data;
}

std::string path_curve(Point from, Point control, Point to) {
  return fmt::format("M{}Q{} {}", pair(from), pair(control), pair(to));
}

Canvas& Canvas::about(std::string_view name, std::string_view value) {
  attribute_ = fmt::format(R"( data-{}="{}")", name, escape_markup(value));
  return *this;
}

void Canvas::open(std::string_view element, std::string_view kind) {
  shapes_ += fmt::format(R"(<{} class="{}"{})", element, kind, std::exchange(attribute_, ""));
}

void Canvas::square(std::string_view kind, Point centre, double side, double rounding) {
  open("rect", kind);
  shapes_ += fmt::format(R"( x="{0}" y="{1}" width="{2}" height="{2}")", rounded(centre.x - side / 2),
                         rounded(centre.y - side / 2), rounded(side));
  shapes_ += rounding > 0 ? fmt::format(" rx=\"{}\"/>\n", rounded(rounding)) : "/>\n";
}

void Canvas::disc(std::string_view kind, Point centre, double radius) {
  open("circle", kind);
  shapes_ += fmt::format(" cx=\"{}\" cy=\"{}\" r=\"{}\"/>\n", rounded(centre.x), rounded(centre.y), rounded(radius));
}

void Canvas::polygon(std::string_view kind, const std::vector<Point>& corners) {
  open("polygon", kind);
  shapes_ += " points=\"";
  for (const Point corner : corners) shapes_ += pair(corner) + ' ';
  shapes_.pop_back();
  shapes_ += "\"/>\n";
}

void Canvas::path(std::string_view kind, std::string_view data) {
  if (data.empty()) return;
  open("path", kind);
  shapes_ += fmt::format(" d=\"{}\"/>\n", data);
}

void Canvas::text(std::string_view kind, Point at, double size, std::string_view words) {
  open("text", kind);
  shapes_ += fmt::format("{} font-size=\"{}\">{}</text>\n", baseline(at, size), rounded(size), escape_markup(words));
}

void Canvas::texts(std::string_view kind, double size, const std::vector<std::pair<Point, char>>& symbols) {
  if (symbols.empty()) return;
  open("g", kind);
  shapes_ += fmt::format(" font-size=\"{}\">", rounded(size));
  for (const auto& [at, symbol] : symbols) shapes_ += fmt::format("<text{}>{}</text>", baseline(at, size), symbol);
  shapes_ += "</g>\n";
}

void Canvas::add(const Canvas& part, Point corner, double scale) {
  const std::string scaling = scale == 1 ? "" : fmt::format(" scale({:.3})", scale);
  shapes_ += fmt::format("<g transform=\"translate({}){}\">\n{}</g>\n", pair(corner), scaling, part.shapes_);
}

}  // namespace kempe
