#pragma once

// Estimates with their 95% intervals, and how a report writes numbers.

#include <cmath>
#include <string>

namespace kempe::experiment {

// NaN where the data leave a part undefined.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;

  Estimate times(double factor) const { return {value * factor, low * factor, high * factor}; }
  Estimate exponential() const { return {std::exp(value), std::exp(low), std::exp(high)}; }
};

inline constexpr Estimate kUndefined = {NAN, NAN, NAN};

// A proportion, with Wilson's interval.
Estimate share_of(long successes, long trials);
// The difference of two proportions on the same items, from the items on which they disagree. The interval is Wald's
// with half an item added to each of the four cases (Agresti and Min, 2005).
Estimate paired_gain(long gained, long lost, long items);

// A mean with Student's interval. It keeps no values, so it serves a log of any size.
class Mean {
 public:
  void add(double value);
  long count() const { return count_; }
  Estimate estimate() const;

 private:
  long count_ = 0;
  double mean_ = 0;
  double squares_ = 0;  // of the distances from the mean
};

std::string grouped(long number);                                   // 49,151
std::string counted(long number, const std::string& noun);          // 49,151 puzzles
std::string fixed(double number, int decimals);                     // empty for NaN
std::string with_interval(const Estimate& estimate, int decimals);  // 0.52 (0.48 to 0.56)
std::string percent(const Estimate& share);                         // 52.0% (48.1 to 55.9)

}  // namespace kempe::experiment
