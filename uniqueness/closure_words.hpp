#pragma once

// The words for the lines that state a closed system.

#include <string>
#include <vector>

#include "kempe/core/position.hpp"
#include "kempe/rules/explanation.hpp"

namespace kempe {

// "r1c1 and r1c2 can only be 3 or 5; and the 5 of block 5 lies in ..."
std::string premise_words(const Position& position, Truths truths);
// "any filling without a clash would make the 4 cells ... a closed system ..."
std::string system_words(const Geometry& geometry, const std::vector<Candidates>& closed);
// Where the removals leave the digit of a house within another house, as in ". So the 3 of block 5 is in column 4".
std::string outcome_words(const Position& position, const Candidates& removed);

// The line that says that one of the escapes holds.
Inference escape_line(const Position& position, Truths truths, std::vector<Candidates> closed, Candidates escapes);

}  // namespace kempe
