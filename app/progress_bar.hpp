#pragma once

#include <chrono>
#include <optional>

namespace kempe {

// A line on standard error, if that is a terminal, that appears once the work has taken a moment.
class ProgressBar {
  using Clock = std::chrono::steady_clock;

 public:
  ProgressBar();
  ~ProgressBar() { clear(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  bool is_enabled() const { return enabled_; }
  // Counts puzzles. `share` is how much of the work is done with them, if that is known.
  void advance(std::optional<double> share, long puzzles = 1);
  // Makes room for other output.
  void clear();

 private:
  bool enabled_;
  bool visible_ = false;
  long done_ = 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_ = start_;
};

}  // namespace kempe
