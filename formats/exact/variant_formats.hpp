#pragma once

// Tells apart the formats of programs for variants. Those that are not read are refused by name.

#include <optional>
#include <string>
#include <string_view>

#include "kempe/formats/exact/embedded_puzzle.hpp"
#include "kempe/formats/text/json_tree.hpp"

namespace kempe {

// The puzzle, or the error, of a word that starts in such a format. `colours` are the user's choice for a map.
std::optional<EmbeddedPuzzle> variant_puzzle(std::string_view word, std::optional<int> colours = std::nullopt);

// Why the object is not read, or nothing if it is in no format that is refused.
std::string variant_format_fault(const JsonTree& object);
// Whether the member is a list of rows with an object for each cell.
bool has_rows_of_objects(const JsonTree& object, std::string_view key);

}  // namespace kempe
