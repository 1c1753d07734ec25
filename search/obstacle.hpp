#pragma once

#include <optional>
#include <string>

#include "kempe/core/position.hpp"

namespace kempe {

// A simple reason why the position has no solution: two peers with the same digit, a digit without a place in a house,
// or n cells of a house with fewer than n digits between them.
std::optional<std::string> find_obstacle(const Position& position);
// Only the first of these, which is the only one that a full grid can have.
std::optional<std::string> find_clash(const Position& position);

}  // namespace kempe
