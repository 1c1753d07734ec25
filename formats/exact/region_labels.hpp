#pragma once

// The regions of a jigsaw, written as a figure or letter for each cell.

#include <string>

#include "kempe/core/geometry_spec.hpp"

namespace kempe {

// The regions in place of the spec's blocks, with its extras. Throws InputError.
GeometrySpec with_regions(const GeometrySpec& spec, const std::string& labels);

// Whether the name has more than houses on a square: an outline, extra conflicts or constraints.
bool goes_beyond_houses(const std::string& geometry);
// All that either name states. `classic` gives way to another base, and two other bases throw InputError.
std::string joined_geometry(const std::string& one, const std::string& other);

// The geometry and regions that came with a puzzle, if any. Houses that the user chose go before its own, unless either
// goes beyond houses. Then both apply.
GeometrySpec spec_for(const std::string& geometry, const std::string& labels, const GeometrySpec& chosen);

// The labels of a jigsaw, in 1-9A-Z. Empty for any other geometry.
std::string regions_of(const Geometry& geometry);

}  // namespace kempe
