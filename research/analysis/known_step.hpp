#pragma once

#include <cstddef>
#include <optional>

#include "kempe/core/position.hpp"
#include "kempe/encodings/premise_core.hpp"

namespace kempe {

// A step of the cheapest built-in rule that gives the claim from at most so many truths. Throws TimedOut.
std::optional<Step> known_step(const Position& position, Assertion claim, std::size_t most_truths, bool assumes_unique,
                               const Deadline& deadline);

}  // namespace kempe
