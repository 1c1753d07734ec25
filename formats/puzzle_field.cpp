#include "kempe/formats/puzzle_field.hpp"

#include <optional>
#include <string>

#include "kempe/formats/pasted/puzzle_table.hpp"
#include "kempe/formats/puzzle_reader.hpp"

namespace kempe {

Position read_puzzle_field(std::string_view field, const GeometrySpec& spec, const Alphabet& alphabet) {
  // An apostrophe is how a spreadsheet is told that figures are text.
  if (field.starts_with('\'')) field.remove_prefix(1);
  if (const std::optional<std::string> fault = rounding_fault(field)) throw InputError(*fault);
  return read_position(field, spec, alphabet);
}

}  // namespace kempe
