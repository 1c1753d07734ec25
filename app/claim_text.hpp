#pragma once

#include <string>

#include "kempe/formats/exact/step_json.hpp"
#include "kempe/research/analysis/claim.hpp"

namespace kempe {

// A list of numbers from 1.
Json digits_json(DigitSet digits);

// The fields of docs/commands.md. `position` is the one that was judged.
Json worksheet_json(const Position& position, const Worksheet& sheet);
std::string worksheet_text(const Position& position, const Worksheet& sheet);

}  // namespace kempe
