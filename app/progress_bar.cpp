#include "kempe/app/progress_bar.hpp"

#include <algorithm>
#include <iostream>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "kempe/core/words.hpp"

namespace kempe {

ProgressBar::ProgressBar() : enabled_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::advance(std::optional<double> share, long puzzles) {
  using namespace std::chrono_literals;
  constexpr int kBarWidth = 30;
  done_ += puzzles;
  if (!enabled_) return;
  const Clock::time_point now = Clock::now();
  if (now - start_ < 500ms || (visible_ && now - drawn_ < 100ms)) return;
  const double seconds = std::chrono::duration<double>(now - start_).count();
  std::string line =
      fmt::format("{}, {:.0f} a second", count_of(done_, "puzzle"), static_cast<double>(done_) / seconds);
  if (share > 0.0) {
    const double done = std::min(*share, 1.0);
    line = fmt::format("[{:<{}}] {:3.0f}%  {}, {:.0f} s left", std::string(static_cast<int>(done * kBarWidth), '#'),
                       kBarWidth, 100 * done, line, seconds * (1 - done) / done);
  }
  std::cerr << '\r' + line + "\033[K";
  visible_ = true;
  drawn_ = now;
}

void ProgressBar::clear() {
  if (std::exchange(visible_, false)) std::cerr << "\r\033[K";
}

}  // namespace kempe
