#pragma once

// Random small puzzles with constraints, and a brute force that has its own idea of what each kind means.

#include <string_view>
#include <vector>

#include "kempe/core/position.hpp"

namespace kempe::test {

// Up to `limit` solutions, in the order of their digits.
std::vector<Filling> variant_solutions(const Position& position, long limit = 1000);

// The kinds that variant_puzzle takes: those of constraint_kinds() that it knows, `mixed`, `graph` and `outline`.
std::vector<std::string_view> variant_kinds();
// A 6x6 puzzle with several constraints of the kind, or a graph, or a grid with gaps. It has random givens, just enough
// to leave at most so many solutions.
Position variant_puzzle(std::string_view kind, int seed, long most_solutions = 1);

}  // namespace kempe::test
