#pragma once

// The regions of a jigsaw, written as a figure or letter for each cell.

#include <string>

#include "kempe/core/geometry_spec.hpp"

namespace kempe {

// The regions in place of the spec's blocks, with its extras. Throws InputError.
GeometrySpec with_regions(const GeometrySpec& spec, const std::string& labels);

// The geometry and regions that came with a puzzle, if any. A geometry that the user chose goes before its own.
GeometrySpec spec_for(const std::string& geometry, const std::string& labels, const GeometrySpec& chosen);

// The labels of a jigsaw, in 1-9A-Z. Empty for any other geometry.
std::string regions_of(const Geometry& geometry);

}  // namespace kempe
