#pragma once

// Counting for classic 9x9 Sudoku with vector instructions. The kernel never changes a result.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"
#include "kempe/search/lanes.hpp"

namespace kempe {

// More dead ends than the hardest puzzles need. Beyond them a search with restarts does better.
inline constexpr long kMostNineDeadEnds = 5'000;

// Whether the houses are just the rows, columns and blocks of a 9x9 grid, and there are no other conflicts.
bool is_classic_nine(const Geometry& geometry);

// Counts the solutions of a classic 9x9 position up to `limit`. Gives up after meeting `most_dead_ends` dead ends
// without a new solution. Throws TimedOut.
std::optional<SolutionCount> try_count_nine(const Position& position, long limit, long most_dead_ends,
                                            const Deadline& deadline = {},
                                            const LaneKernel& kernel = default_lane_kernel());

// For each cell a digit from 1 to 9, or 0 for a blank.
using NineDigits = std::array<std::uint8_t, kNineCells>;

struct NineCount {
  std::optional<long> count;  // none if the search gave up
  NineDigits solution{};      // which one of several depends on the other puzzles of the list
};

// The same for many puzzles at once, which keeps every lane busy and is several times faster.
std::vector<NineCount> try_count_nines(std::span<const NineDigits> puzzles, long limit, long most_dead_ends,
                                       const LaneKernel& kernel = default_lane_kernel());

}  // namespace kempe
