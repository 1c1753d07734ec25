#pragma once

// What QQWing prints between its puzzles: each one's solution, the steps of solving it, and at the end a time.

#include <string>
#include <string_view>

#include "kempe/core/geometry.hpp"

namespace kempe {

// Whether the line is one of those steps, or the time. Its other remarks are whole sentences.
bool is_qqwing_remark(std::string_view line);

// Finds the grids of a list that are only the solution of the puzzle before them.
class SolutionWatch {
 public:
  // Takes each grid in turn, in 1-9A-Z with a dot or 0 for a blank.
  bool is_solution(std::string_view cells, const Geometry& geometry);
  void forget() { puzzle_.clear(); }

 private:
  std::string puzzle_;
};

}  // namespace kempe
