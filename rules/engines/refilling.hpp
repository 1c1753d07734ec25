#pragma once

#include "kempe/core/position.hpp"

namespace kempe {

// Looks for another filling of these cells, within the starting marks, that leaves every house the same digits and
// keeps each constraint. Gives the candidates that it would replace, which are a closed entry, or none. The candidates
// must not conflict.
Candidates closed_part(const Position& position, const Candidates& filling);

}  // namespace kempe
