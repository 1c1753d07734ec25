#pragma once

// A position for other solvers: the checker's formula of it, whose models are the solutions.

#include <string>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// Both open with comments that say which variable is which candidate. SMT-LIB has sums as arithmetic, and
// DIMACS as relation_clauses.hpp says. They throw TimedOut.
std::string to_dimacs(const Position& position, const Deadline& deadline = {});
std::string to_smtlib(const Position& position, const Deadline& deadline = {});

}  // namespace kempe
