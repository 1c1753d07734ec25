#pragma once

// The pictures that `draw` makes of one puzzle.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "kempe/encodings/check/checker.hpp"
#include "kempe/picture/picture.hpp"

namespace kempe {

// A position and steps, from the solver or from JSON.
struct StepList {
  Position start;
  std::vector<CheckedStep> steps;
  bool is_path = true;  // each step follows on the one before
};

struct DrawOrder {
  long first = 0;  // steps count from 1, and 0 is the position alone
  long last = 0;
  PictureOptions picture;
  bool is_bare = false;
  bool check = true;
};

struct Drawing {
  long number = 0;
  std::optional<CheckedStep> step;
  std::string svg;
};

// Draws those of the steps `first` to `last` that the list has, each after its check.
void draw_steps(const StepList& list, const DrawOrder& order, Checker& checker, const Deadline& deadline,
                const std::function<void(const Drawing&)>& take);

}  // namespace kempe
