#pragma once

// The JSON objects of `solve` and `steps`, read back. Reading throws InputError.

#include <string>
#include <vector>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/core/position.hpp"
#include "kempe/formats/exact/step_json.hpp"

namespace kempe::service {

// The fallback serves an object that names no geometry.
Position position_in(const Json& record, const GeometrySpec& fallback);
// None of them is checked yet, whatever the object says.
std::vector<CheckedStep> steps_in(const Json& record, const Geometry& geometry);
// A sentence for each key of a step or a line that kempe does not know. A misspelt `remove` would hide a conclusion.
std::vector<std::string> unknown_key_warnings(const Json& record);
// Whether each step follows on the one before, or all stand in the same position.
bool applies_steps(const Json& record);

}  // namespace kempe::service
