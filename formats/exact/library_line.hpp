#pragma once

// The line format of HoDoKu's test library, `:CODE:DIGITS:CELLS:DELETED:...`, with two extensions: the symbols 1-9A-Z
// serve for the digit, row and column of any size, and `marks` in the last field makes the line a pencil-mark puzzle.
// Where cells have no such row and column, as in a graph, a deleted candidate is written as in `v12=3`.

#include <string>
#include <string_view>

#include "kempe/core/position.hpp"
#include "kempe/formats/exact/geometries.hpp"

namespace kempe {

// Throws InputError.
Position read_library_line(std::string_view line, Geometries& geometries);
Position read_library_line(std::string_view line, const GeometryPtr& geometry);
Candidates read_library_candidates(std::string_view field, const Geometry& geometry);
std::string library_line(const Position& position);

}  // namespace kempe
