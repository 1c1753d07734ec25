#include "kempe/experiments/report/plots.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "kempe/experiments/report/plot_canvas.hpp"

namespace kempe::experiment {
namespace {

// Takes values to pixels, between round numbers that hold them all.
class Axis {
 public:
  Axis(std::vector<double> values, double from, double to) : from_(from), to_(to) {
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    if (values.empty()) values = {0};
    for (double& value : values) value = tamed(value);
    auto [low, high] = std::ranges::minmax(values);
    logarithmic_ = low > 0 && high > 20 * low;
    if (logarithmic_) {
      cover_logarithms(low, high);
    } else {
      cover(low, high - low > 1e-9 * std::abs(high) ? high : low + std::max(1.0, std::abs(low)));
    }
  }

  const std::vector<double>& ticks() const { return ticks_; }
  double operator()(double value) const {
    const double share =
        (scaled(tamed(value)) - scaled(ticks_.front())) / (scaled(ticks_.back()) - scaled(ticks_.front()));
    return from_ + share * (to_ - from_);
  }

 private:
  // A column of the user's may hold numbers whose range overflows, or whose steps vanish.
  static double tamed(double value) { return std::abs(value) < 1e-100 ? 0 : std::clamp(value, -1e100, 1e100); }
  double scaled(double value) const { return logarithmic_ ? std::log(value) : value; }

  void cover(double low, double high) {
    constexpr int kMostSteps = 7;
    const double power = std::pow(10.0, std::floor(std::log10((high - low) / kMostSteps)));
    double step = power;
    for (const double factor : {2, 5, 10}) step = (high - low) / step > kMostSteps ? factor * power : step;
    for (auto i = std::lround(std::floor(low / step)); i <= std::lround(std::ceil(high / step)); ++i) {
      ticks_.push_back(static_cast<double>(i) * step);
    }
  }

  void cover_logarithms(double low, double high) {
    const std::vector<double> factors = high < 1000 * low ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0};
    for (auto power = std::lround(std::floor(std::log10(low))); ticks_.empty() || ticks_.back() < high; ++power) {
      for (const double factor : factors) {
        const double tick = factor * std::pow(10.0, power);
        if (tick <= low) ticks_.clear();
        if (ticks_.empty() || ticks_.back() < high) ticks_.push_back(tick);
      }
    }
  }

  double from_;
  double to_;
  bool logarithmic_ = false;
  std::vector<double> ticks_;
};

std::string tick_text(double tick) { return fmt::format("{:.7g}", tick); }

// The grid lines, numbers and name of the axis that runs along the bottom.
void draw_bottom_axis(PlotCanvas& plot, const Axis& x, double top, double bottom, const std::string& name) {
  for (const double tick : x.ticks()) {
    plot.line({x(tick), top}, {x(tick), bottom}, PlotCanvas::kFaint);
    plot.write({x(tick), bottom + 12}, "middle", tick_text(tick));
  }
  plot.write({(x(x.ticks().front()) + x(x.ticks().back())) / 2, bottom + 34}, "middle", name);
}

}  // namespace

std::string bar_plot(const std::string& axis, const std::vector<Bar>& bars, int decimals) {
  constexpr double kRow = 24;
  constexpr double kTop = 8;
  constexpr double kLength = 440;
  double left = 24;
  std::vector<double> values = {0};
  for (const auto& [label, estimate] : bars) {
    left = std::max(left, 20 + PlotCanvas::label_width(label));
    values.insert(values.end(), {estimate.value, estimate.low, estimate.high});
  }
  const Axis x(values, left, left + kLength);
  const double bottom = kTop + kRow * static_cast<double>(bars.size());
  PlotCanvas plot;
  draw_bottom_axis(plot, x, kTop, bottom, axis);
  double y = kTop - kRow / 2;
  for (const auto& [label, estimate] : bars) {
    y += kRow;
    plot.write({left - 10, y}, "end", PlotCanvas::label(label));
    if (!std::isfinite(estimate.value)) continue;
    plot.with("stroke-width", "16");
    plot.line({x(0), y}, {x(estimate.value), y}, "#8fb6dc");
    plot.write({left + kLength + 12, y}, "start", fixed(estimate.value, decimals));
    if (!std::isfinite(estimate.low)) continue;
    plot.line({x(estimate.low), y}, {x(estimate.high), y}, PlotCanvas::kInk);
    for (const double end : {estimate.low, estimate.high})
      plot.line({x(end), y - 4}, {x(end), y + 4}, PlotCanvas::kInk);
  }
  plot.line({x(0), kTop}, {x(0), bottom}, PlotCanvas::kInk);
  return plot.document(left + kLength + 90, bottom + 48);
}

std::string scatter_plot(const std::string& x_axis, const std::vector<double>& xs, const std::string& y_axis,
                         const std::vector<double>& ys) {
  constexpr double kLeft = 64;
  constexpr double kRight = 540;
  constexpr double kTop = 34;
  constexpr double kBottom = 360;
  constexpr std::size_t kMostPoints = 2000;  // more would only hide each other, and swell the page
  const Axis x(xs, kLeft, kRight);
  const Axis y(ys, kBottom, kTop);
  PlotCanvas plot;
  draw_bottom_axis(plot, x, kTop, kBottom, PlotCanvas::label(x_axis));
  plot.write({8, 14}, "start", PlotCanvas::label(y_axis));
  for (const double tick : y.ticks()) {
    plot.line({kLeft, y(tick)}, {kRight, y(tick)}, PlotCanvas::kFaint);
    plot.write({kLeft - 6, y(tick)}, "end", tick_text(tick));
  }
  Canvas points;
  for (std::size_t i = 0; i < xs.size(); i += 1 + (xs.size() - 1) / kMostPoints)
    points.disc("", {x(xs[i]), y(ys[i])}, 2.6);
  plot.with("fill", "#3f7cb8").with("fill-opacity", "0.4").group("", points.shapes());
  return plot.document(kRight + 30, kBottom + 48);
}

std::string matrix_plot(const std::vector<std::string>& names, const std::vector<std::vector<double>>& shares) {
  constexpr double kSide = 15;
  double margin = 0;
  for (const std::string& name : names) margin = std::max(margin, 12 + PlotCanvas::label_width(name));
  const auto start = [&](std::size_t i) { return margin + kSide * static_cast<double>(i); };
  PlotCanvas plot;
  std::map<std::string_view, std::string> squares;  // by colour
  for (std::size_t row = 0; row < names.size(); ++row) {
    plot.write({margin - 4, start(row) + kSide / 2}, "end", PlotCanvas::label(names[row]));
    plot.with("transform", "rotate(-90)");
    plot.write({4 - margin, start(row) + kSide / 2}, "start", PlotCanvas::label(names[row]));
    for (std::size_t column = 0; column < names.size(); ++column) {
      const double share = shares[row][column];
      if (std::isnan(share)) continue;
      const char* colour = share >= 0.5 ? "#cfe0f0" : "#f1f3f5";
      if (share >= 0.95) colour = share == 1 ? "#123a63" : "#8fb6dc";
      squares[colour] += fmt::format("M{0:.0f} {1:.0f}h{2}v{2}h-{2}z", start(column), start(row), kSide - 1);
    }
  }
  for (const auto& [colour, path] : squares) plot.with("fill", colour).path("", path);
  return plot.document(start(names.size()) + 8, start(names.size()) + 8);
}

}  // namespace kempe::experiment
