#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "kempe/generator/generator.hpp"

namespace kempe {

struct RunOptions {
  std::uint64_t seed = 0;
  long count = 1;
  int threads = 0;                     // all cores
  Deadline deadline;                   // of the whole run
  std::optional<double> idle_seconds;  // the seconds that may pass without a new puzzle
};

struct RunSummary {
  long made = 0;  // fewer than the count if time ran out
  long repeats = 0;
  Misses misses;
};

// Gives `take` the puzzles of the indices 0, 1, 2 and so on, in turn and without repeats, until it has `count` of them.
// The clock and the threads only decide how far that list gets. Throws InputError, and whatever `take` throws.
RunSummary generate_puzzles(const GeometryPtr& geometry, const Order& order, const RunOptions& options,
                            const std::function<void(const Generated&)>& take);

}  // namespace kempe
