#include "kempe/app/experiment_progress.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include <fmt/format.h>

namespace kempe {

using experiment::grouped;

void ExperimentProgress::show(const experiment::Progress& progress) {
  const auto& [jobs, puzzles] = progress;
  if (!std::exchange(has_begun_, true)) {
    start_ = Clock::now();
    jobs_ = {start_, jobs.done, jobs.done};
    puzzles_.done = puzzles.done;
    if (jobs.done + puzzles.done == 0) return;
    std::cerr << fmt::format("kempe: resuming with {} of {} puzzles{} done\n", grouped(puzzles.done),
                             grouped(puzzles.total),
                             jobs.total > 0 ? fmt::format(" and {} of {} jobs", jobs.done, jobs.total) : "");
    return;
  }
  if (std::exchange(jobs_.done, jobs.done) < jobs.done) {
    if (bar_) bar_->clear();
    return say(jobs_, jobs.total, "jobs");
  }
  // The puzzles may have waited for the jobs, so their clock starts with the first that come back.
  if (!bar_) {
    bar_.emplace();
    puzzles_ = {Clock::now(), puzzles.done, puzzles.done};
    return;
  }
  const double share =
      static_cast<double>(puzzles.done - puzzles_.first) / static_cast<double>(puzzles.total - puzzles_.first);
  for (; puzzles_.done < puzzles.done; ++puzzles_.done) bar_->advance(share);
  if (puzzles.done == puzzles.total) bar_->clear();
  if (!bar_->is_enabled()) say(puzzles_, puzzles.total, "puzzles");
}

void ExperimentProgress::say(const Stage& stage, long total, std::string_view noun) {
  constexpr double kLongestSilence = 300;
  const auto since = [](Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
  };
  const double seconds = since(start_);
  if (stage.done == total || seconds < next_line_) return;
  next_line_ = seconds + std::min(seconds, kLongestSilence);
  const double left =
      since(stage.start) * static_cast<double>(total - stage.done) / static_cast<double>(stage.done - stage.first);
  std::cerr << fmt::format("kempe: {} of {} {} done, about {:.0f} s left for the rest\n", grouped(stage.done),
                           grouped(total), noun, left);
}

}  // namespace kempe
