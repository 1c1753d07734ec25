#include <cmath>

#include "kempe/experiments/kinds/reporting.hpp"

namespace kempe::experiment {
namespace {

constexpr const char* kBenchmarkMethod =
    "The arms take turns on each puzzle, and each repeat renames the digits by the seed, unless constraints tell them "
    "apart. A puzzle's time is the median "
    "of its repeats, in processor time of one thread, without reading or printing. Every solution is checked against "
    "the houses and constraints. A puzzle that times out counts with the time that it got, so a mean is then too low. "
    "The ratio is the "
    "geometric mean, over the puzzles, of an arm's time over the first arm's. Intervals are Student's, at 95%.";

double quantile_of(Database& log, const std::string& arm, long count, double share) {
  const long place = std::lround(share * static_cast<double>(count - 1));
  return log
      .one("SELECT seconds FROM outcomes WHERE arm = ? AND seconds NOT NULL ORDER BY seconds LIMIT 1 OFFSET ?",
           {arm, place})
      .real();
}

}  // namespace

Findings report_benchmark(Database& log, const Definition& /*definition*/) {
  Findings findings{kBenchmarkMethod};
  findings.summary.header = {"arm",        "puzzles", "solved",      "timeout",      "refuted",
                             "per_second", "mean_ms", "mean_ms_low", "mean_ms_high", "median_ms",
                             "p99_ms",     "ratio",   "ratio_low",   "ratio_high"};
  Sheet sheet{
      {"Arm", "Puzzles", "Timed out", "Wrong", "Puzzles a second", "Mean ms", "Median ms", "99th percentile", "Ratio"}};
  std::vector<Bar> bars;
  const std::vector<std::string> arms = arm_names(log);
  for (const std::string& arm : arms) {
    const Tally tally(log, arm);
    const Mean seconds = mean_of(log, "SELECT seconds FROM outcomes WHERE arm = ?", {arm});
    const Estimate mean = seconds.estimate().times(1000);
    const double median = 1000 * quantile_of(log, arm, seconds.count(), 0.5);
    const double tail = 1000 * quantile_of(log, arm, seconds.count(), 0.99);
    Mean logarithms;
    log.each(
        "SELECT a.seconds / b.seconds FROM outcomes a JOIN outcomes b USING (puzzle) WHERE a.arm = ? AND b.arm = ? "
        "AND a.seconds > 0 AND b.seconds > 0",
        {arm, arms.front()}, [&](const Values& row) { logarithms.add(std::log(row[0].real())); });
    const Estimate ratio = logarithms.estimate().exponential();

    Values& row = findings.summary.rows.emplace_back(Values{arm, tally.puzzles(), tally["solved"], tally["timeout"],
                                                            tally["refuted"], rounded(1000 / mean.value, 1)});
    append(row, mean);
    row.insert(row.end(), {rounded(median, 6), rounded(tail, 6)});
    append(row, ratio);
    sheet.rows.push_back({arm, tally.puzzles(), tally["timeout"], tally["refuted"], fixed(1000 / mean.value, 1),
                          with_interval(mean, 3), fixed(median, 3), fixed(tail, 3),
                          arm == arms.front() ? "" : with_interval(ratio, 3)});
    bars.push_back({arm, mean});
    findings.refuted += tally["refuted"];
  }
  findings.body.heading("Times");
  findings.body.table(std::move(sheet));
  findings.body.picture("times", "The mean time of each arm.", bar_plot("milliseconds a puzzle", bars, 3));
  return findings;
}

}  // namespace kempe::experiment
