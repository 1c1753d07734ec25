#include "kempe/formats/exact/three_grids.hpp"

#include <algorithm>

namespace kempe {

bool apply_grids_below(Position& position, const NextGrid& next) {
  Filling filling = position.givens();
  const auto is_blank_cell = [](Digit digit) { return digit == kBlank; };
  if (std::ranges::all_of(filling, is_blank_cell) || position.is_complete()) return false;
  std::optional<ShownGrid> marks = next(filling);
  if (marks && std::ranges::all_of(*marks, [](DigitSet digits) { return digits.size() <= 1; })) {
    std::ranges::transform(*marks, filling.begin(),
                           [](DigitSet digits) { return digits.any() ? digits.front() : kBlank; });
    marks = next(filling);
  }
  if (!marks || !std::ranges::all_of(*marks, [](DigitSet digits) { return digits.any(); })) return false;
  // A cell with one candidate is filled only if the second grid says so.
  for (Cell cell = 0; cell < std::ssize(filling); ++cell) {
    if (filling[cell] != position.givens()[cell]) position.place({cell, filling[cell]});
    for (const Digit digit : position.geometry().digits() - (*marks)[cell]) position.remove({cell, digit});
  }
  return true;
}

}  // namespace kempe
