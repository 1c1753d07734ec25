#pragma once

#include <memory>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// Judges steps with Z3, from their own premises and arguments. It keeps a live solver, so make one for each thread and
// reuse it.
class Checker {
 public:
  Checker();
  ~Checker();
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;

  // `position` is the one before the step. A deadline that passes gives `unknown`.
  Check check(const Position& position, const Step& step, const Deadline& deadline = {});

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace kempe
