#include "kempe/experiments/report/plots.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "kempe/experiments/report/svg.hpp"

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
std::string bottom_axis(const Axis& x, double top, double bottom, const std::string& name) {
  std::string content;
  for (const double tick : x.ticks()) {
    content += svg::line(x(tick), top, x(tick), bottom, svg::kFaint);
    content += svg::text(x(tick), bottom + 12, "middle", tick_text(tick));
  }
  return content + svg::text((x(x.ticks().front()) + x(x.ticks().back())) / 2, bottom + 34, "middle", name);
}

}  // namespace

std::string bar_plot(const std::string& axis, const std::vector<Bar>& bars, int decimals) {
  constexpr double kRow = 24;
  constexpr double kTop = 8;
  constexpr double kLength = 440;
  double left = 24;
  std::vector<double> values = {0};
  for (const auto& [label, estimate] : bars) {
    left = std::max(left, 20 + svg::kLetterWidth * static_cast<double>(svg::label(label).size()));
    values.insert(values.end(), {estimate.value, estimate.low, estimate.high});
  }
  const Axis x(values, left, left + kLength);
  const double bottom = kTop + kRow * static_cast<double>(bars.size());
  std::string content = bottom_axis(x, kTop, bottom, axis);
  double y = kTop - kRow / 2;
  for (const auto& [label, estimate] : bars) {
    y += kRow;
    content += svg::text(left - 10, y, "end", svg::label(label));
    if (!std::isfinite(estimate.value)) continue;
    content += fmt::format("<path d=\"M{:.1f} {:.1f}H{:.1f}\" stroke=\"#8fb6dc\" stroke-width=\"16\"/>\n", x(0), y,
                           x(estimate.value));
    content += svg::text(left + kLength + 12, y, "start", fixed(estimate.value, decimals));
    if (!std::isfinite(estimate.low)) continue;
    content += svg::line(x(estimate.low), y, x(estimate.high), y, svg::kInk);
    for (const double end : {estimate.low, estimate.high})
      content += svg::line(x(end), y - 4, x(end), y + 4, svg::kInk);
  }
  return svg::picture(left + kLength + 90, bottom + 48, content + svg::line(x(0), kTop, x(0), bottom, svg::kInk));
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
  std::string content =
      bottom_axis(x, kTop, kBottom, svg::label(x_axis)) + svg::text(8, 14, "start", svg::label(y_axis));
  for (const double tick : y.ticks()) {
    content += svg::line(kLeft, y(tick), kRight, y(tick), svg::kFaint);
    content += svg::text(kLeft - 6, y(tick), "end", tick_text(tick));
  }
  content += fmt::format(R"(<g fill="{}" fill-opacity="0.4">)", svg::kColour);
  for (std::size_t i = 0; i < xs.size(); i += 1 + (xs.size() - 1) / kMostPoints) {
    content += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.6"/>)", x(xs[i]), y(ys[i]));
  }
  return svg::picture(kRight + 30, kBottom + 48, content + "</g>\n");
}

std::string matrix_plot(const std::vector<std::string>& names, const std::vector<std::vector<double>>& shares) {
  constexpr double kSide = 15;
  double margin = 0;
  for (const std::string& name : names)
    margin = std::max(margin, 12 + svg::kLetterWidth * static_cast<double>(svg::label(name).size()));
  const auto start = [&](std::size_t i) { return margin + kSide * static_cast<double>(i); };
  std::string content;
  std::map<std::string_view, std::string> squares;  // by colour
  for (std::size_t row = 0; row < names.size(); ++row) {
    content += svg::text(margin - 4, start(row) + kSide / 2, "end", svg::label(names[row]));
    content += R"svg(<g transform="rotate(-90)">)svg" +
               svg::text(4 - margin, start(row) + kSide / 2, "start", svg::label(names[row])) + "</g>";
    for (std::size_t column = 0; column < names.size(); ++column) {
      const double share = shares[row][column];
      if (std::isnan(share)) continue;
      const char* colour = share >= 0.5 ? "#cfe0f0" : "#f1f3f5";
      if (share >= 0.95) colour = share == 1 ? "#123a63" : "#8fb6dc";
      squares[colour] += fmt::format("M{0:.0f} {1:.0f}h{2}v{2}h-{2}z", start(column), start(row), kSide - 1);
    }
  }
  for (const auto& [colour, path] : squares) content += fmt::format("<path fill=\"{}\" d=\"{}\"/>\n", colour, path);
  return svg::picture(start(names.size()) + 8, start(names.size()) + 8, content);
}

}  // namespace kempe::experiment
