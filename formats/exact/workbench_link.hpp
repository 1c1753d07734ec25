#pragma once

// A link of the workbench: `#v=1&puzzle=...&geometry=...&moves=...`.

#include <optional>
#include <string_view>

#include "kempe/formats/exact/embedded_puzzle.hpp"

namespace kempe {

// Nothing unless the word is such a link. One with moves is refused, since only the workbench replays them.
std::optional<EmbeddedPuzzle> workbench_puzzle(std::string_view word);

}  // namespace kempe
