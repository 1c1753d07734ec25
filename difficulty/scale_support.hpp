#pragma once

// Which scales have a meaning beyond houses. A scale is named as for `rate`.

#include <string>
#include <string_view>

#include "kempe/core/geometry.hpp"

namespace kempe {

// Throws InputError, which names the scale and what the geometry has, unless the scale can rate its puzzles.
void require_scale(std::string_view scale, const Geometry& geometry);
// The message of that error, or nothing.
std::string scale_refusal(std::string_view scale, const Geometry& geometry);

}  // namespace kempe
