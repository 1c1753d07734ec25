#include "kempe/picture/signs.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "kempe/picture/board.hpp"

namespace kempe {
namespace {

constexpr double kRadius = PictureBoard::kMarkRadius;

// The control point of the curve that runs least over other signs, and otherwise bends least.
Point control_point(Point from, Point to, const std::vector<Point>& signs) {
  constexpr int kSamples = 24;
  const double length = (to - from).length();
  const Point side = (to - from).unit().turned();
  // Between neighbours in one cell, only a wide arc leaves room for a line and a head.
  const double least = length < 4 * kRadius ? 3.2 * kRadius : std::min(0.1 * length, 2 * kRadius);
  Point best;
  double best_cost = 0;
  for (const double bend : {least, -least, least + 18, -least - 18, least + 36, -least - 36}) {
    const Point control = (from + to) * 0.5 + side * bend;
    double cost = 0;
    for (int sample = 1; sample < kSamples; ++sample) {
      const double t = 1.0 * sample / kSamples;
      const Point at = from * ((1 - t) * (1 - t)) + control * (2 * t * (1 - t)) + to * (t * t);
      for (const Point sign : signs) {
        if ((sign - from).length() < 1 || (sign - to).length() < 1) continue;
        cost += std::max(0.0, kRadius + 3 - (sign - at).length());
      }
    }
    if (bend != least && cost + 1 >= best_cost) continue;
    best = control;
    best_cost = cost;
  }
  return best;
}

}  // namespace

void draw_strike(Canvas& canvas, Point centre, double radius) {
  const Point half = {radius, -radius};
  const Point clear = half * 0.6;  // the stroke is faint over the digit, which must stay legible
  canvas.path("strike", path_through({centre - half, centre - clear}) + path_through({centre + clear, centre + half}));
  canvas.path("through", path_through({centre - clear, centre + clear}));
}

void draw_bar(Canvas& canvas, Point centre) {
  const Point half = {6, 6};
  canvas.path("barred", path_through({centre - half, centre + half}) +
                            path_through({centre - half.turned(), centre + half.turned()}));
}

void draw_sign(Canvas& canvas, Role role, Point centre) {
  constexpr std::array<std::string_view, 11> kKinds = {
      "truth", "known", "off", "on", "unless", "closed", "supposed", "refuted", "remove", "remove denied", "place"};
  const std::string_view kind = kKinds.at(static_cast<std::size_t>(role));
  const Point tip = {kRadius + 2, 0};
  if (role == Role::kPlace) {
    canvas.square(kind, centre, 2 * kRadius + 1, 2);
  } else if (role == Role::kClosed || role == Role::kUnless) {
    canvas.polygon(kind, {centre + tip, centre + tip.turned(), centre - tip, centre - tip.turned()});
  } else if (role == Role::kSupposed || role == Role::kRefuted || role == Role::kDenied) {
    const Point up = tip * 0.5 + tip.turned() * 0.87;
    const Point down = tip - up;
    canvas.polygon(kind, {centre + tip, centre + up, centre - down, centre - tip, centre - up, centre + down});
  } else {
    canvas.disc(kind, centre, kRadius);
  }
}

void draw_symbol(Canvas& canvas, Role role, Point centre, std::string_view symbol) {
  if (role == Role::kRefuted || role == Role::kRemove || role == Role::kDenied)
    draw_strike(canvas, centre, kRadius - 0.5);
  if (symbol.empty()) return;
  const bool is_dark = role == Role::kOn || role == Role::kSupposed || role == Role::kPlace;
  canvas.text(is_dark ? "reverse" : "cited", centre, PictureBoard::kMarkSize - 1, symbol);
}

void draw_number(Canvas& canvas, Point centre, int number) {
  constexpr double kSize = 8;
  const std::string figures = std::to_string(number);
  const Point size = {2 + 0.68 * kSize * static_cast<double>(figures.size()), kSize + 1};
  const Point corner = centre + Point{kRadius / 2, -kRadius - size.y / 2};
  canvas.rectangle("number", corner, size, 2.5);
  canvas.text("reverse", corner + size * 0.5, kSize, figures);
}

void draw_arrow(Canvas& canvas, Arrow::Kind kind, Point from, Point to, const std::vector<Point>& signs,
                bool is_faint) {
  constexpr double kHead = 7;
  const Point control = control_point(from, to, signs);
  const Point start = from + (control - from).unit() * kRadius;
  const Point back = (control - to).unit();
  const Point tip = to + back * (kRadius + 0.5);
  if (kind == Arrow::Kind::kReach) return canvas.path("reach", path_curve(start, control, tip));
  std::string name = kind == Arrow::Kind::kStrong ? "strong" : "weak";
  if (kind == Arrow::Kind::kCause) name = "cause";
  const Point neck = tip + back * kHead;
  const char* shade = is_faint ? " earlier" : "";
  canvas.path(name + shade, path_curve(start, control, neck));
  canvas.polygon(name + "-head" + shade, {tip, neck + back.turned() * (kHead / 2), neck - back.turned() * (kHead / 2)});
}

}  // namespace kempe
