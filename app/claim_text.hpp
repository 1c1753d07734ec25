#pragma once

#include <string>

#include "kempe/formats/step_json.hpp"
#include "kempe/solver/claim.hpp"

namespace kempe {

// The fields of docs/commands.md. `position` is the one that was judged.
Json worksheet_json(const Position& position, const Worksheet& sheet);
std::string worksheet_text(const Position& position, const Worksheet& sheet);

}  // namespace kempe
