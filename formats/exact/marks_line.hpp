#pragma once

// Pencil marks as one line, with a place for each digit of each cell: 729 characters for a 9x9 grid.

#include <optional>
#include <string>

#include "kempe/core/position.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/text/alphabet.hpp"

namespace kempe {

// Nothing if the symbols are not of this form. Throws InputError if they can be of no other.
std::optional<Position> read_marks_line(const std::string& symbols, Geometries& geometries, const Alphabet& alphabet);
std::string marks_line(const Position& position);

}  // namespace kempe
