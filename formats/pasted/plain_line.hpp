#pragma once

// The form in which long lists come, read without the general reader's search for fields. A plain line starts with 81
// of `1-9`, `.` and `0`. Any more on it is a rating, a name or a solution, which that search would pass over.

#include <cstddef>
#include <string_view>

#include "kempe/core/types.hpp"

namespace kempe {

inline constexpr std::size_t kPlainCells = 81;

// `line` has at least kPlainCells characters. A line that is in any doubt is not plain.
bool is_plain_line(std::string_view line);

// The givens in the cells of a plain line.
Filling read_plain_cells(std::string_view cells);

}  // namespace kempe
