#pragma once

#include <compare>
#include <stdexcept>
#include <vector>

#include "kempe/core/bit_set.hpp"

namespace kempe {

// All three count from 0. Only text counts from 1.
using Cell = int;  // in reading order; in a square grid, row * size + column
using Digit = int;
using House = int;  // an index into the geometry's houses

inline constexpr int kMinSize = 4;
inline constexpr int kMaxSize = 35;    // the symbols 1-9A-Z
inline constexpr int kMinColours = 3;  // the fewest digits of what is no square grid
inline constexpr int kMaxCells = kMaxSize * kMaxSize;
inline constexpr Digit kBlank = -1;
inline constexpr Cell kNoCell = -1;

using DigitSet = BitSet<1>;

// Every rule is compiled for these two widths of cell set: two registers for 9x9, and room for the largest grid.
using NarrowCells = BitSet<2>;
using WideCells = BitSet<(kMaxCells + 63) / 64>;

// A digit, or kBlank, for each cell.
using Filling = std::vector<Digit>;

struct Candidate {
  Cell cell = 0;
  Digit digit = 0;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of a defaulted comparison for a pointer
  std::strong_ordering operator<=>(const Candidate&) const = default;
};
using Candidates = std::vector<Candidate>;

// Names the candidates of one cell, or the places of one digit in one house. One of them holds.
struct Truth {
  int index = 0;  // the cell or the house
  Digit digit = kBlank;

  static constexpr Truth of_cell(Cell cell) { return {cell, kBlank}; }
  static constexpr Truth of_house(House house, Digit digit) { return {house, digit}; }
  constexpr bool is_cell() const { return digit == kBlank; }
  // NOLINTNEXTLINE(modernize-use-nullptr): as above
  std::strong_ordering operator<=>(const Truth&) const = default;
};
using Truths = std::vector<Truth>;

// What a search for solutions found.
struct SolutionCount {
  long count = 0;                 // never more than the limit asked for
  std::vector<Filling> examples;  // the first two
};

// A fault in what the user gave. The message names the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace kempe
