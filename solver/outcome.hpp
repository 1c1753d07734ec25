#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/position.hpp"

namespace kempe {

// kOpen is for a listing of steps in a puzzle with one solution, which solves nothing.
enum class Status { kSolved, kOpen, kStuck, kMultiple, kNone, kTimeout };
std::string_view status_name(Status status);

struct Outcome {
  Position start;  // split into puzzle and progress
  Position end;
  Status status = Status::kStuck;
  std::vector<CheckedStep> steps;
  std::vector<Filling> examples;    // two solutions, if there are several
  std::string reason;               // why there is none
  std::set<std::string> cut_short;  // the rules that a bound stopped
  bool unbounded = false;           // if so, those are text rules that are too large for the grid
};

// In a position without a solution, a step can be proved and still be worth nothing.
struct ContradictoryPosition {
  std::size_t after = 0;  // so many steps
  std::string reason;
};

}  // namespace kempe
