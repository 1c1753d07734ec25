#pragma once

// The one writer of SVG, for grids and for plots.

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

// Collects shapes, back to front, each on a line of its own. A `kind` is a list of classes from style.cpp. It is empty
// for a shape that takes its look from attributes.
class Canvas {
 public:
  const std::string& shapes() const { return shapes_; }

  // Gives the next element an attribute.
  Canvas& with(std::string_view name, std::string_view value);

  void rectangle(std::string_view kind, Point corner, Point size, double rounding = 0);
  void square(std::string_view kind, Point centre, double side, double rounding = 0);
  void disc(std::string_view kind, Point centre, double radius);
  void polygon(std::string_view kind, const std::vector<Point>& corners);
  // An empty path draws nothing.
  void path(std::string_view kind, std::string_view data);
  // Centred on the point from top to bottom.
  void text(std::string_view kind, Point at, double size, std::string_view words);
  // Many texts of one kind and size, written briefly.
  void texts(std::string_view kind, double size, const std::vector<std::pair<Point, char>>& symbols);

  // These take the shapes of another canvas: as they are, as a group, or as a group that is moved and scaled.
  void append(std::string_view shapes) { shapes_ += shapes; }
  void group(std::string_view kind, std::string_view shapes);
  void add(const Canvas& part, Point corner, double scale = 1);

  // The style sheet must be the program's own, since it is not escaped. An empty one writes nothing.
  void style(std::string_view css);
  // The <svg> element round the shapes. It takes the attributes that are waiting for the next element.
  std::string svg(std::string_view kind, double width, double height) const;

 private:
  void open(std::string_view element, std::string_view kind);

  std::string shapes_;
  std::string attributes_;
};

}  // namespace kempe
