#pragma once

#include <chrono>
#include <optional>
#include <string_view>

#include "kempe/app/progress_bar.hpp"
#include "kempe/service/experiment.hpp"

namespace kempe {

// The progress of an experiment on standard error: a bar on a terminal, and elsewhere, as in the log of a batch job, a
// line at growing intervals. Jobs and puzzles are timed apart, since the one says nothing of the other.
class ExperimentProgress {
 public:
  void show(const experiment::Progress& progress);

 private:
  using Clock = std::chrono::steady_clock;

  struct Stage {
    Clock::time_point start = Clock::now();
    long first = 0;  // the number done at the start
    long done = 0;
  };

  void say(const Stage& stage, long total, std::string_view noun);

  bool has_begun_ = false;
  Stage jobs_;
  Stage puzzles_;
  std::optional<ProgressBar> bar_;
  Clock::time_point start_;
  double next_line_ = 2;  // in seconds from the start
};

}  // namespace kempe
