#pragma once

// The `--format` of Sudoku Explainer's `serate`.

#include <string>
#include <string_view>

#include "kempe/service/rate.hpp"

namespace kempe {

// What a format can say about one entry of the input.
struct SerateEntry {
  long number = 0;        // from 1
  std::string_view line;  // as given; empty if the entry had no line to itself
  Ratings ratings;        // with no puzzle if it cannot be read
  std::string cells;      // the solution, or without one the digits that are placed
  double seconds = 0;
};

// With a line break. Throws InputError for a field that it does not know.
std::string serate_text(std::string_view format, const SerateEntry& entry);

}  // namespace kempe
