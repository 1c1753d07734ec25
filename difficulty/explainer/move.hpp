#pragma once

#include <optional>
#include <string_view>

#include "kempe/core/types.hpp"

namespace kempe::explainer {

// Explainer adds up and compares its scores as doubles, so that 6.5 + 0.1 + 0.1 is below 6.6 + 0.1. That decides
// which of two steps it takes, so scores here are the same sums, rounded only at the end.
struct Score {
  double value = 0;
  std::string_view name;

  int tenths() const { return static_cast<int>((value + 0.05) * 10); }
};

struct Move {
  Score score;
  Candidates removals;
  std::optional<Candidate> placement;
};

}  // namespace kempe::explainer
