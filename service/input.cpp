#include "kempe/service/input.hpp"

#include <sstream>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/exact/house_list.hpp"

namespace kempe::service {

GeometrySpec geometry_spec(const GeometryChoice& choice) {
  if (choice.may_name_file) return load_geometry(choice.text);
  const std::string spec(trim(choice.text));
  if (spec.find('\n') == std::string::npos) return GeometrySpec(spec);
  std::istringstream houses(spec);
  return read_houses(houses);
}

GeometryPtr sized_geometry(const GeometryChoice& choice, std::optional<int> size) {
  constexpr int kUsualSize = 9;
  const GeometrySpec spec = geometry_spec(choice);
  const int digits = spec.size().value_or(size.value_or(kUsualSize));
  if (digits == size.value_or(digits)) return spec.build(digits);
  throw InputError(fmt::format("--size does not fit this geometry, which has {} digits", digits));
}

Alphabet alphabet_of(const Notation& notation) {
  return notation.alphabet.empty() ? Alphabet() : Alphabet(notation.alphabet);
}

Position read_puzzle(std::string_view text, const Notation& notation) {
  return read_position(text, geometry_spec(notation.geometry), alphabet_of(notation));
}

PuzzleReader puzzles_in(std::istream& stream, const Notation& notation) {
  return {stream, geometry_spec(notation.geometry), alphabet_of(notation)};
}

}  // namespace kempe::service
