#pragma once

#include <array>
#include <set>
#include <string>
#include <string_view>

#include "kempe/core/geometry.hpp"
#include "kempe/core/step.hpp"
#include "kempe/formats/text/json.hpp"

namespace kempe {

// All that some command writes in a step.
inline constexpr auto kStepKeys = std::to_array<std::string_view>(
    {"rule",    "text",        "eureka",     "berthier",       "place", "remove",   "truths",
     "closed",  "constraints", "cites",      "argument",       "check", "reason",   "counter_model",
     "follows", "links",       "link_names", "links_smallest", "rank",  "unfounded"});

// A list of names, as in ["r4c1=5"].
Json candidates_json(const Geometry& geometry, const Candidates& candidates);
Json step_json(const Geometry& geometry, const CheckedStep& checked);
// Sets `check`, `reason` and `counter_model`, and leaves the step's other fields as they are.
void write_check(Json& step, const Geometry& geometry, const Check& check);
// A list that is left out is empty. Throws InputError.
Step read_step(const Geometry& geometry, const Json& step);
// The `links` that `eliminate` adds to a step. Throws InputError.
std::vector<Candidates> read_step_links(const Geometry& geometry, const Json& step);
// The keys of a step that reads, and as "argument.KEY" those of its lines, which kempe neither reads nor writes.
std::set<std::string> unknown_keys(const Json& step);

}  // namespace kempe
