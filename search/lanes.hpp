#pragma once

// Sixteen positions of classic 9x9 Sudoku side by side, and the vector code that works on them.
//
//               lane 0   lane 1   ...   lane 15
//     r1c1    [ marks    marks    ...   marks ]    one vector
//     r1c2    [ marks    marks    ...   marks ]
//      ...
//     r9c9    [ marks    marks    ...   marks ]
//
// No operation moves data between lanes, so a lane's result is the same at every width of vector.

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "kempe/core/types.hpp"

namespace kempe {

inline constexpr int kNineCells = 81;
inline constexpr int kLanes = 16;

using LaneMarks = std::int16_t;  // a bit for each candidate of a cell
inline constexpr LaneMarks kAllMarks = 0x1FF;

using LaneSet = unsigned;  // a bit for each lane

struct alignas(64) Lanes {
  std::array<std::array<LaneMarks, kLanes>, kNineCells> marks{};
  // The sum of a lane's marks after its last sweep, or 0 for a new position. It falls with each candidate that goes.
  std::array<LaneMarks, kLanes> sums{};
};

// One position outside the lanes, with empty cells after it to fill the last vector.
struct alignas(32) Node {
  std::array<LaneMarks, 96> marks{};
};

// A lane in none of these sets has lost candidates, and needs another sweep.
struct Swept {
  LaneSet dead = 0;
  LaneSet solved = 0;
  LaneSet stalled = 0;
};

// The vector code for one instruction set.
struct LaneKernel {
  std::string_view name;
  // Applies singles and locked candidates once to each block. Only the `busy` lanes are reported.
  Swept (*sweep)(Lanes& lanes, LaneSet busy);
  // The cell to branch on. The node must have a cell with several candidates.
  Cell (*choose)(const Node& node);
};

// Those that this processor can run, fastest first.
const std::vector<LaneKernel>& lane_kernels();

// The one that the environment variable KEMPE_SIMD names, or else the fastest. Throws std::invalid_argument.
const LaneKernel& default_lane_kernel();

}  // namespace kempe
