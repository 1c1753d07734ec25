#pragma once

// The regions of a jigsaw, where they follow its cells: a figure or letter for each cell.

#include <string>
#include <string_view>

#include "kempe/core/geometry_spec.hpp"

namespace kempe {

// Whether most labels have their like beside them, as no solution does. A slip still counts, and gets its error later.
bool looks_like_regions(std::string_view labels);

// Cuts the regions out of a line that has room for the cells too. Empty if it has none.
std::string take_regions(std::string& line);

// The regions in place of the spec's blocks, with its extras. Throws InputError.
GeometrySpec with_regions(const GeometrySpec& spec, const std::string& labels);

// The labels of a jigsaw, in 1-9A-Z. Empty for any other geometry.
std::string regions_of(const Geometry& geometry);

}  // namespace kempe
