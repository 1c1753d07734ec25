#pragma once

#include <optional>
#include <vector>

#include "kempe/rules/engines/cases.hpp"

namespace kempe {

// As case_lines, but it also follows the deduction's constraints. The lines may cite the truth of any cell of those,
// where they need only that it has some digit. Closed entries with an `unless` are not used. Throws TimedOut.
std::optional<std::vector<Inference>> constraint_case_lines(const Position& position, const Deduction& deduction,
                                                            const CaseBounds& bounds);

}  // namespace kempe
