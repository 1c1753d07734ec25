#pragma once

// Pencil marks as one line, with a place for each digit of each cell: 729 characters for a 9x9 grid.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "kempe/core/position.hpp"

namespace kempe {

// The first place that holds neither its digit, in 1-9A-Z, nor a blank.
std::optional<std::size_t> misplaced_mark(std::string_view symbols, int size);
// The line has the length for this geometry, and no misplaced mark.
Position read_marks_line(std::string_view symbols, const GeometryPtr& geometry);
std::string marks_line(const Position& position);

}  // namespace kempe
