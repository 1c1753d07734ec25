#pragma once

// A puzzle as one field of a table that a spreadsheet may have saved.

#include <string_view>

#include "kempe/core/position.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/text/alphabet.hpp"

namespace kempe {

// Throws InputError.
Position read_puzzle_field(std::string_view field, const GeometrySpec& spec, const Alphabet& alphabet);

}  // namespace kempe
