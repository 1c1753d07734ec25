#include "kempe/picture/canvas.hpp"

#include <cmath>

#include <fmt/format.h>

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

std::string class_attribute(std::string_view kind) { return kind.empty() ? "" : fmt::format(R"( class="{}")", kind); }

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

Canvas& Canvas::with(std::string_view name, std::string_view value) {
  attributes_ += fmt::format(R"( {}="{}")", name, escape_markup(value));
  return *this;
}

void Canvas::open(std::string_view element, std::string_view kind) {
  shapes_ += fmt::format("<{}{}{}", element, class_attribute(kind), std::exchange(attributes_, ""));
}

void Canvas::rectangle(std::string_view kind, Point corner, Point size, double rounding) {
  open("rect", kind);
  shapes_ += fmt::format(R"( x="{}" y="{}" width="{}" height="{}")", rounded(corner.x), rounded(corner.y),
                         rounded(size.x), rounded(size.y));
  shapes_ += rounding > 0 ? fmt::format(" rx=\"{}\"/>\n", rounded(rounding)) : "/>\n";
}

void Canvas::square(std::string_view kind, Point centre, double side, double rounding) {
  rectangle(kind, centre - Point{side / 2, side / 2}, {side, side}, rounding);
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
  if (data.empty()) return attributes_.clear();
  open("path", kind);
  shapes_ += fmt::format(" d=\"{}\"/>\n", data);
}

void Canvas::text(std::string_view kind, Point at, double size, std::string_view words) {
  open("text", kind);
  shapes_ += fmt::format("{} font-size=\"{}\">{}</text>\n", baseline(at, size), rounded(size), escape_markup(words));
}

void Canvas::texts(std::string_view kind, double size, const std::vector<std::pair<Point, char>>& symbols) {
  if (symbols.empty()) return attributes_.clear();
  open("g", kind);
  shapes_ += fmt::format(" font-size=\"{}\">", rounded(size));
  for (const auto& [at, symbol] : symbols) shapes_ += fmt::format("<text{}>{}</text>", baseline(at, size), symbol);
  shapes_ += "</g>\n";
}

void Canvas::group(std::string_view kind, std::string_view shapes) {
  open("g", kind);
  shapes_ += fmt::format(">\n{}</g>\n", shapes);
}

void Canvas::add(const Canvas& part, Point corner, double scale) {
  const std::string scaling = scale == 1 ? "" : fmt::format(" scale({:.3})", scale);
  with("transform", fmt::format("translate({}){}", pair(corner), scaling)).group("", part.shapes_);
}

void Canvas::style(std::string_view css) {
  if (!css.empty()) shapes_ += fmt::format("<style>{}</style>\n", css);
}

std::string Canvas::svg(std::string_view kind, double width, double height) const {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg"{0} width="{1:.0f}" height="{2:.0f}" )"
                     R"(viewBox="0 0 {1:.0f} {2:.0f}"{3}>)"
                     "\n{4}</svg>\n",
                     class_attribute(kind), width, height, attributes_, shapes_);
}

}  // namespace kempe
