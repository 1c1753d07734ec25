#pragma once

// A puzzle as one field of a table that a spreadsheet may have saved.

#include <optional>
#include <string>
#include <string_view>

#include "kempe/core/position.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/text/alphabet.hpp"

namespace kempe {

// What to tell the user if the field is what a spreadsheet has left of a line of figures, such as 3.00001E+80.
std::optional<std::string> rounding_fault(std::string_view field);

// Throws InputError.
Position read_puzzle_field(std::string_view field, const GeometrySpec& spec, const Alphabet& alphabet);

}  // namespace kempe
