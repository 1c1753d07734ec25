#include "kempe/experiments/report/figures.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/distributions/students_t.hpp>
#include <fmt/format.h>

#include "kempe/difficulty/statistics.hpp"
#include "kempe/experiments/report/value.hpp"

namespace kempe::experiment {
namespace {

// So many standard errors on each side of a mean hold 95% of Student's distribution.
double student(long freedom) {
  // Without the policy, Boost compiles everything a second time for long double.
  using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return quantile(boost::math::students_t_distribution<double, Policy>(static_cast<double>(freedom)), 0.975);
}

std::string interval_text(const Estimate& estimate, int decimals) {
  if (std::isnan(estimate.low)) return "";
  return fmt::format(" ({} to {})", fixed(estimate.low, decimals), fixed(estimate.high, decimals));
}

}  // namespace

Estimate share_of(long successes, long trials) {
  if (trials == 0) return kUndefined;
  const Interval interval = wilson_interval(successes, trials);
  return {static_cast<double>(successes) / static_cast<double>(trials), interval.low, interval.high};
}

Estimate paired_gain(long gained, long lost, long items) {
  if (items == 0) return kUndefined;
  const auto net = static_cast<double>(gained - lost);
  const auto n = static_cast<double>(items + 2);
  const double margin = kNormalMargin * std::sqrt(static_cast<double>(gained + lost + 1) - net * net / n) / n;
  return {net / static_cast<double>(items), std::max(-1.0, net / n - margin), std::min(1.0, net / n + margin)};
}

void Mean::add(double value) {
  const double distance = value - mean_;
  mean_ += distance / static_cast<double>(++count_);
  squares_ += distance * (value - mean_);
}

Estimate Mean::estimate() const {
  if (count_ == 0) return kUndefined;
  if (count_ == 1) return {mean_, NAN, NAN};
  const auto n = static_cast<double>(count_);
  const double margin = student(count_ - 1) * std::sqrt(squares_ / (n - 1) / n);
  return {mean_, mean_ - margin, mean_ + margin};
}

std::string grouped(long number) {
  std::string text = std::to_string(number);
  for (auto at = std::ssize(text) - 3; at > (number < 0 ? 1 : 0); at -= 3) text.insert(at, ",");
  return text;
}

std::string counted(long number, const std::string& noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string fixed(double number, int decimals) {
  return std::isfinite(number) ? fmt::format("{:.{}f}", rounded(number, decimals).real(), decimals) : "";
}

std::string with_interval(const Estimate& estimate, int decimals) {
  return std::isnan(estimate.value) ? "" : fixed(estimate.value, decimals) + interval_text(estimate, decimals);
}

std::string percent(const Estimate& share) {
  if (std::isnan(share.value)) return "";
  const int decimals = share.high - share.low < 0.01 ? 2 : 1;
  return fixed(100 * share.value, decimals) + '%' + interval_text(share.times(100), decimals);
}

}  // namespace kempe::experiment
