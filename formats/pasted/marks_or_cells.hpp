#pragma once

// 64 symbols on a line may be the marks of a 4x4 grid or the cells of an 8x8 one, and 729 those of 9x9 or 27x27.

#include <optional>
#include <string>

#include "kempe/core/position.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/text/alphabet.hpp"

namespace kempe {

// Nothing if the symbols are no line of marks. Throws InputError if they are a broken one and can be nothing else.
std::optional<Position> read_if_marks(const std::string& symbols, Geometries& geometries, const Alphabet& alphabet);

}  // namespace kempe
