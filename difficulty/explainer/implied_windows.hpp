#pragma once

#include <vector>

#include "kempe/core/geometry.hpp"

namespace kempe::explainer {

// Three rows hold each digit three times, so what two windows leave of them is a house too. Explainer counts these
// among the windows: on 9x9 two in the columns, two in the rows, and last the nine cells that are still left.
std::vector<HouseCells> find_implied_windows(const Geometry& geometry);

}  // namespace kempe::explainer
