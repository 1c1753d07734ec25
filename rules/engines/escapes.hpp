#pragma once

#include "kempe/rules/rule.hpp"

namespace kempe {

// Candidates of which one must hold, since a pattern cannot stand without them. What conflicts with all of them goes.
template <class Cells>
class Escapes {
 public:
  explicit Escapes(const Grid<Cells>& grid) : grid_(&grid), victims_(grid.places()) {}

  // The cell's candidates outside the pattern's digits become escapes.
  void add(Cell cell, DigitSet pattern_digits) {
    for (const Digit digit : grid_->candidates(cell) - pattern_digits) {
      victims_.keep_conflicting(grid_->geometry(), {cell, digit});
      all_.insert({cell, digit});
    }
  }

  bool may_conclude() const { return victims_.any(); }
  Candidates list() const { return all_.list(); }

  // A lone escape is placed. With none at all the position has no solution, and nothing is concluded.
  Deduction conclusion() const {
    const Candidates escapes = list();
    if (escapes.size() != 1) return {.remove = escapes.empty() ? Candidates() : victims_.list()};
    const auto [cell, digit] = escapes.front();
    return {.place = escapes, .remove = candidates_in(cell, grid_->candidates(cell).without(digit))};
  }

 private:
  const Grid<Cells>* grid_;
  CandidateSet<Cells> victims_;
  CandidateSet<Cells> all_;
};

}  // namespace kempe
