#pragma once

#include <string>
#include <vector>

#include "kempe/core/argument.hpp"
#include "kempe/core/geometry.hpp"

namespace kempe {

// The line's own words, or if it came without any, what it says: "If r1c1=5, then r1c2=3 or r1c3=3."
std::string line_words(const Geometry& geometry, const ArgumentLine& line);

struct NumberedLine {
  std::string label;  // its number from 1, as "7)", indented by its nested suppositions
  std::string words;  // which end with the numbers of the lines that it uses, as "[2, 5]"
};

std::vector<NumberedLine> numbered_lines(const Geometry& geometry, const Argument& argument);
// Those lines, each after a line break.
std::string argument_text(const Geometry& geometry, const Argument& argument);

}  // namespace kempe
