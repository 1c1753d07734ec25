#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kempe {

struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point one, Point other) { return {one.x + other.x, one.y + other.y}; }
  friend Point operator-(Point one, Point other) { return {one.x - other.x, one.y - other.y}; }
  friend Point operator*(Point point, double factor) { return {point.x * factor, point.y * factor}; }
  double length() const;
  // Of length 1, unless it is zero.
  Point unit() const;
  Point turned() const { return {y, -x}; }
};

// As in "M1 2L3 4".
std::string path_through(const std::vector<Point>& points);
std::string path_curve(Point from, Point control, Point to);

// Collects SVG shapes, back to front. A `kind` is a list of classes from style.cpp.
class Canvas {
 public:
  const std::string& shapes() const { return shapes_; }

  // Gives the next shape the attribute data-NAME.
  Canvas& about(std::string_view name, std::string_view value);

  void square(std::string_view kind, Point centre, double side, double rounding = 0);
  void disc(std::string_view kind, Point centre, double radius);
  void polygon(std::string_view kind, const std::vector<Point>& corners);
  // An empty path draws nothing.
  void path(std::string_view kind, std::string_view data);
  // Centred on the point from top to bottom.
  void text(std::string_view kind, Point at, double size, std::string_view words);
  // Many texts of one kind and size, written briefly.
  void texts(std::string_view kind, double size, const std::vector<std::pair<Point, char>>& symbols);
  void add(const Canvas& part, Point corner, double scale = 1);

 private:
  void open(std::string_view element, std::string_view kind);

  std::string shapes_;
  std::string attribute_;
};

}  // namespace kempe
