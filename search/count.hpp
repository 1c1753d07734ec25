#pragma once

#include <optional>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// Counts the solutions of the position up to `limit`, by backtracking. Throws TimedOut.
SolutionCount count_by_search(const Position& position, long limit, const Deadline& deadline = {});

// The same, but gives up after meeting `most_dead_ends` dead ends without a new solution.
std::optional<SolutionCount> try_count_by_search(const Position& position, long limit, long most_dead_ends,
                                                 const Deadline& deadline = {});

}  // namespace kempe
