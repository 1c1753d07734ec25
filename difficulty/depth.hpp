#pragma once

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// The depth of trial and error that the position needs. Singles solve it at depth 0. At depth d, a candidate also goes
// if supposing it leads to a contradiction at depth d - 1. The position must have one solution. Throws TimedOut.
int trial_depth(const Position& position, const Deadline& deadline = {});

}  // namespace kempe
