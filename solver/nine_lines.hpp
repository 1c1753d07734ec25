#pragma once

// Between the plain lines of a list and the digits of the vector search, at the pace of that search.

#include <string>
#include <string_view>

#include "kempe/search/nine.hpp"

namespace kempe {

// `cells` are those of one plain line (see PuzzleReader).
NineDigits nine_digits(std::string_view cells);
// Writes as cells_line does, into the room that `line` has.
void write_nine(std::string& line, const NineDigits& digits);

}  // namespace kempe
