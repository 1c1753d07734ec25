#pragma once

// Counting solutions, and all that rests on the count. Everything here throws TimedOut.

#include <string>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// The automatic choice is native search, which hands over to Z3 once it has met many dead ends.
enum class Engine { kAutomatic, kNative, kZ3 };

SolutionCount count_solutions(const Position& position, long limit, Engine engine = Engine::kAutomatic,
                              const Deadline& deadline = {});

// Splits input into puzzle and progress. Placed digits and deleted candidates are progress if the givens alone have
// one solution; otherwise they are the puzzle's starting marks.
Position split_puzzle(Position position, const Deadline& deadline = {});

// Why a position has no solution. It blames no digit that the givens force.
std::string explain_no_solution(const Position& position, const Deadline& deadline = {});
inline constexpr const char* kNoTimeForCause = "the time limit was reached before a cause was found";

}  // namespace kempe
