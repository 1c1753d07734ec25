#pragma once

#include <atomic>
#include <exception>

namespace kempe {

// oneTBB leaks the items under way when a stage of a pipeline throws. So the stages do their work through this, and
// the first failure waits until the pipeline has drained.
class FirstFailure {
 public:
  // Does nothing once any action has thrown. Any thread may call it.
  template <class Action>
  void guard(const Action& action) {
    try {
      if (!has_failed_) action();
    } catch (...) {
      if (!has_failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  // For when no action is running.
  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::atomic<bool> has_failed_ = false;
  std::exception_ptr failure_;
};

}  // namespace kempe
