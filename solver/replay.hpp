#pragma once

#include <optional>
#include <vector>

#include "kempe/encodings/check/checker.hpp"
#include "kempe/solver/outcome.hpp"

namespace kempe {

struct Replay {
  std::vector<CheckedStep> steps;
  Position end;         // as the steps claim it
  Position equivalent;  // the last position that is known to have just the solutions of the first
  // The first such position: at the start, or in which a step was judged. The search for it is bounded, so that a
  // large grid with few givens does not hold up its steps.
  std::optional<ContradictoryPosition> contradictory;
};

// Gives steps from elsewhere their verdicts. If they are `applied`, each is judged in the position that the ones before
// it claim, whatever their own verdicts. Otherwise all are judged in the first. The deadline leaves the rest unknown.
Replay replay(Checker& checker, const Position& position, std::vector<CheckedStep> steps, bool applied,
              const Deadline& deadline = {});

}  // namespace kempe
