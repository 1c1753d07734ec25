#pragma once

// Finds the closed two-digit systems that would close unless an escape holds, and what the escapes give.

#include <vector>

#include "kempe/uniqueness/digit_pair.hpp"

namespace kempe {

enum class Escape {
  kByVictim,    // the victim lies in the system, and placing it forces the rest
  kBySight,     // the victim lies outside, and sees every escape
  kByLockedSet  // the extra candidates of two cells act as one cell of a naked set
};

template <class Cells>
struct NearClosure {
  Escape escape = Escape::kByVictim;
  DigitSet digits;
  Cells cells;
  Cells impure;         // the system's cells that have other candidates too
  Cells locked;         // the other cells of the naked set
  Deduction deduction;  // without its explanation
};

// All of them in a position, smallest system first.
template <class Cells>
struct NearClosures {
  NearClosures(const Grid<Cells>& grid, StepSink& sink);
  std::vector<NearClosure<Cells>> all;
};

extern template struct NearClosures<NarrowCells>;
extern template struct NearClosures<WideCells>;

}  // namespace kempe
