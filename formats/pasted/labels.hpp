#pragma once

// Labels of rows and columns: 1, 2, 3 or 0, 1, 2; r1, c1 or Row 1; A, B, C, with or without I.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace kempe {

enum class LabelSides { kBoth, kLeft, kRight };

// The rest of a row that has the label of this index, counted from 0. `base` is the number of the first.
std::optional<std::string> without_label(std::string_view row, int index, int base, LabelSides sides);

// How many columns the line labels, or 0 if it holds anything else.
std::size_t column_labels(std::string_view line);

}  // namespace kempe
