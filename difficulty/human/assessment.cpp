#include "kempe/difficulty/human/assessment.hpp"

#include <cmath>

#include "kempe/solver/in_order.hpp"

namespace kempe {
namespace {

struct Case {
  double seconds = 0;
  HeldOut predicted;
  Features baselines;
};

template <class Measure>
std::vector<double> each(const std::vector<Case>& cases, Measure measure) {
  std::vector<double> values;
  values.reserve(cases.size());
  for (const Case& one : cases) values.push_back(measure(one));
  return values;
}

bool is_covered(const Case& one) {
  return one.predicted.interval.low <= one.seconds && one.seconds <= one.predicted.interval.high;
}

Accuracy accuracy_of(std::string_view stratum, const std::vector<Case>& cases, std::uint64_t seed) {
  const auto times = each(cases, [](const Case& one) { return one.seconds; });
  const auto predictions = each(cases, [](const Case& one) { return one.predicted.seconds; });
  const auto errors = each(cases, [](const Case& one) { return std::abs(one.predicted.seconds / one.seconds - 1); });
  Accuracy accuracy{.stratum = stratum,
                    .puzzles = std::ssize(cases),
                    .spearman = spearman(predictions, times),
                    .spearman_interval = spearman_interval(predictions, times, seed),
                    .median_error = quantile(errors, 0.5),
                    .coverage = mean(each(cases, [](const Case& one) { return is_covered(one) ? 1 : 0; })),
                    .baselines = cases.front().baselines};
  for (Feature& baseline : accuracy.baselines) {
    const auto values = each(cases, [&](const Case& one) { return feature_named(one.baselines, baseline.name); });
    baseline.value = spearman(values, times);
  }
  return accuracy;
}

}  // namespace

std::vector<Accuracy> assess_fit(std::span<const TimedPuzzle> puzzles, const HumanFit& fit, const FitOptions& options,
                                 const Deadline& deadline) {
  if (fit.held_out.empty()) return {};
  std::vector<Case> cases(puzzles.size());
  for_each_in_order(options.threads, puzzles.size(), [&](std::size_t index) {
    cases[index] = {puzzles[index].seconds, fit.held_out[index],
                    baseline_features(puzzles[index].position, HumanOptions().seed, deadline)};
  });
  std::vector<Accuracy> found = {accuracy_of("all", cases, options.seed)};
  for (const Stratum stratum : kStrata) {
    std::vector<Case> part = cases;
    std::erase_if(part, [&](const Case& one) { return one.predicted.stratum != stratum; });
    if (!part.empty()) found.push_back(accuracy_of(stratum_name(stratum), part, options.seed));
  }
  return found;
}

}  // namespace kempe
