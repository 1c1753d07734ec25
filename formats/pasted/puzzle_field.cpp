#include "kempe/formats/pasted/puzzle_field.hpp"

#include <fmt/core.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/line_fields.hpp"
#include "kempe/formats/puzzle_reader.hpp"

namespace kempe {

std::optional<std::string> rounding_fault(std::string_view field) {
  const bool is_rounded = field.size() < kLongerThanAnyRow && parse_int(field.substr(0, 1)) &&
                          lower_case(field).find("e+") != std::string::npos;
  if (!is_rounded) return std::nullopt;
  return fmt::format(
      "a spreadsheet has rounded the puzzle to the number {}; save the column as text, or write blanks as dots",
      excerpt(field));
}

Position read_puzzle_field(std::string_view field, const GeometrySpec& spec, const Alphabet& alphabet) {
  // An apostrophe is how a spreadsheet is told that figures are text.
  if (field.starts_with('\'')) field.remove_prefix(1);
  if (const std::optional<std::string> fault = rounding_fault(field)) throw InputError(*fault);
  return read_position(field, spec, alphabet);
}

}  // namespace kempe
