#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <utility>

namespace kempe {

class TimedOut : public std::runtime_error {
 public:
  TimedOut() : std::runtime_error("the time limit was reached") {}
};

// The moment at which long work gives up. The default never comes, unless it is cancelled.
class Deadline {
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;

 public:
  Deadline() = default;

  static Deadline after(double seconds) { return Deadline().at_most(seconds); }
  // A copy that passes after these seconds at the latest.
  Deadline at_most(double seconds) const {
    constexpr double kYear = 365.0 * 24 * 3600;  // keeps the clock's integer from overflowing
    const auto end = Clock::now() + std::chrono::duration_cast<Clock::duration>(Seconds(std::min(seconds, kYear)));
    Deadline sooner = *this;
    sooner.end_ = std::min(end, end_.value_or(end));
    return sooner;
  }

  // Makes this deadline and all its copies pass now. Any thread may call it.
  void cancel() const { cancellation_.request_stop(); }
  // For work that cannot poll, and must be interrupted through a std::stop_callback.
  std::stop_token cancellation() const { return cancellation_.get_token(); }

  bool passed() const { return cancellation_.stop_requested() || (end_ && Clock::now() >= *end_); }
  void throw_if_passed() const {
    if (passed()) throw TimedOut();
  }
  std::optional<double> seconds_left() const {
    if (cancellation_.stop_requested()) return 0;
    if (!end_) return std::nullopt;
    return std::max(0.0, Seconds(*end_ - Clock::now()).count());
  }

 private:
  std::optional<Clock::time_point> end_;
  mutable std::stop_source cancellation_;
};

// For a loop whose turns cost less than a look at the clock. It looks at every 1,024th, and throws TimedOut.
class DeadlinePoll {
 public:
  explicit DeadlinePoll(Deadline deadline) : deadline_(std::move(deadline)) {}

  void tick() {
    if (++ticks_ % 1024 == 0) deadline_.throw_if_passed();
  }

 private:
  Deadline deadline_;
  unsigned ticks_ = 0;
};

}  // namespace kempe
