#pragma once

// The text of `solve`, `steps` and `check`, for people.

#include <cstddef>
#include <optional>
#include <string>

#include "kempe/service/check.hpp"
#include "kempe/service/solve.hpp"

namespace kempe {

// `hardest` is the place of the hardest step.
std::string solve_text(const Outcome& outcome, std::optional<std::size_t> hardest);
std::string steps_text(const Outcome& outcome);
// Only what failed, and the summary.
std::string check_text(const service::CheckResult& result);

}  // namespace kempe
