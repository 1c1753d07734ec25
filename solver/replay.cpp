#include "kempe/solver/replay.hpp"

#include <utility>

#include "kempe/solver/engine.hpp"

namespace kempe {

std::vector<CheckedStep> replay(Checker& checker, Position position, std::vector<CheckedStep> steps, bool applied,
                                const Deadline& deadline) {
  try {
    position = split_puzzle(std::move(position), deadline);
  } catch (const TimedOut& timeout) {
    for (CheckedStep& step : steps) step.check = {Verdict::kUnknown, timeout.what()};
    return steps;
  }
  for (auto& [step, check] : steps) {
    check = checker.check(position, step, deadline);
    if (applied) position.apply(step);
  }
  return steps;
}

}  // namespace kempe
