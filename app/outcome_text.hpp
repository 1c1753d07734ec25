#pragma once

// The text of `solve`, `steps` and `check`, for people.

#include <string>
#include <vector>

#include "kempe/solver/solver.hpp"

namespace kempe {

// `rules` are those that made the solve; their order says which step was hardest.
std::string solve_text(const Outcome& outcome, const RuleSet& rules);
std::string steps_text(const Outcome& outcome);
// Only the steps that failed, and the summary.
std::string check_text(const Position& start, const std::vector<CheckedStep>& steps);

// Sentences that the page of a solve has too.
std::string no_solution_words(const Outcome& outcome);
// As in "Solved in 3 steps", with no full stop.
std::string ending_words(const Outcome& outcome);
// For an outcome in which a bound cut some rule short.
std::string bounds_words(const Outcome& outcome);

}  // namespace kempe
