#pragma once

#include <optional>
#include <string>

#include "kempe/core/position.hpp"

namespace kempe {

// A simple reason why the position has no solution: two peers with the same digit, digits that break a constraint, a
// digit without a place in a house, n cells of a house with fewer than n digits between them, cages with the wrong
// total, or a clique with too few colours.
std::optional<std::string> find_obstacle(const Position& position);
// Only the first two of these, which are the only ones that a full grid can have.
std::optional<std::string> find_clash(const Position& position);

}  // namespace kempe
