#pragma once

#include <string>
#include <vector>

#include "kempe/core/position.hpp"

namespace kempe {

// A position in conjunctive normal form. Variable i + 1 says that variables[i] holds; a negative number denies it.
struct Clauses {
  Candidates variables;
  std::vector<std::vector<int>> clauses;
};

// A variable for each candidate, a clause for each truth, and a clause for each two candidates in conflict. The models
// are the solutions, one for one.
Clauses encode(const Position& position);

// Both open with comments that say which variable is which candidate.
std::string to_dimacs(const Position& position);
std::string to_smtlib(const Position& position);

}  // namespace kempe
