#pragma once

#include <span>
#include <vector>

#include "kempe/core/position.hpp"

namespace kempe {

// Short equations that hold in every solution, because the digits of a house have a known sum: innies and outies. It
// finds fewer than find_house_sums and keeps no reasons, since it must cost little beside a search of milliseconds.
std::vector<Linear> implied_sums(const Position& position, std::span<const ConstraintDefinition> definitions);

}  // namespace kempe
