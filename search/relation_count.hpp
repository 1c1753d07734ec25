#pragma once

#include <optional>
#include <span>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// What try_count_by_search does where the geometry has linears or tables. It takes those from `definitions`.
std::optional<SolutionCount> try_count_with_relations(const Position& position,
                                                      std::span<const ConstraintDefinition> definitions, long limit,
                                                      long most_dead_ends, const Deadline& deadline);

}  // namespace kempe
