#pragma once

#include <optional>
#include <string_view>

#include "kempe/core/types.hpp"

namespace kempe::explainer {

// What Explainer calls a step.
struct Name {
  std::string_view text;
  std::string_view code;  // its short form
  int loop_cells = 0;     // of a unique loop that is no rectangle; Explainer writes it before the type, in both forms
};

// Explainer adds up and compares its scores as doubles, so that 6.5 + 0.1 + 0.1 is below 6.6 + 0.1. That decides
// which of two steps it takes, so scores here are the same sums, rounded only at the end.
struct Score {
  double value = 0;
  Name name;

  int tenths() const { return static_cast<int>((value + 0.05) * 10); }
};

struct Move {
  Score score;
  Candidates removals;
  std::optional<Candidate> placement;
};

}  // namespace kempe::explainer
