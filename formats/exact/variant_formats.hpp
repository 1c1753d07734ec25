#pragma once

// Tells apart the formats of programs for variants. Those that are not read are refused by name.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "kempe/formats/exact/embedded_puzzle.hpp"
#include "kempe/formats/text/json_tree.hpp"

namespace kempe {

struct VariantField {
  EmbeddedPuzzle puzzle;   // or its error
  std::size_t length = 0;  // of the text that holds it, at least
};

// Nothing unless the text starts in such a format. Other fields may follow. `colours` are the user's choice for a map.
std::optional<VariantField> variant_field(std::string_view text, std::optional<int> colours = std::nullopt);

// Why the object is not read, or nothing if it is in no format that is refused.
std::string variant_format_fault(const JsonTree& object);
// Whether the member is a list of rows with an object for each cell.
bool has_rows_of_objects(const JsonTree& object, std::string_view key);

}  // namespace kempe
