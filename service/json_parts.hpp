#pragma once

// The parts of JSON that several results have. For service/ alone.

#include <vector>

#include "kempe/formats/exact/constraint_json.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/formats/puzzle_formats.hpp"
#include "kempe/solver/outcome.hpp"

namespace kempe::service {

// A list of numbers from 1.
Json digits_json(DigitSet digits);
Json cells_json(const Geometry& geometry, const std::vector<Cell>& cells);

// `position_json`, without `geometry` where a reader would assume it.
Json short_position_json(const Position& position);

// Sets `profile`, `cost` and `hardest_cost`. The costs are null without a path that finishes.
void write_costs(Json& json, const std::string& profile, const std::optional<PathSummary>& path);
// Sets `steps`, after `reason`, `cut_short` and `path` where they apply.
void write_steps(Json& json, const Outcome& outcome);

}  // namespace kempe::service
