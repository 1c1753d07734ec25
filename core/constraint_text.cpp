// A constraint as a part of a geometry's name: KIND:CELLS, and then :NAME=VALUE for each of its other fields.

#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"

namespace kempe {
namespace {

int signed_number(std::string_view text) {
  text = trim(text);
  int value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size()) {
    throw InputError(fmt::format("'{}' is not a whole number", excerpt(text)));
  }
  return value;
}

std::vector<int> signed_numbers(std::string_view list) {
  std::vector<int> numbers;
  for (const std::string_view number : split(list, ",")) numbers.push_back(signed_number(number));
  return numbers;
}

}  // namespace

std::string constraint_text(const Geometry& geometry, const Constraint& constraint) {
  std::vector<std::string> cells;
  cells.reserve(constraint.cells.size());
  for (const Cell cell : constraint.cells) cells.push_back(cell_name(geometry, cell));
  std::string text = fmt::format("{}:{}", constraint.kind, fmt::join(cells, ","));
  for (const auto& [name, value] : constraint.numbers) text += fmt::format(":{}={}", name, value);
  if (!constraint.weights.empty()) text += fmt::format(":weights={}", fmt::join(constraint.weights, ","));
  if (!constraint.name.empty()) text += fmt::format(":name={}", fmt::join(split(constraint.name, " "), "_"));
  const char* before = ":fillings=";
  for (const std::vector<int>& filling : constraint.fillings) {
    text += fmt::format("{}{}", std::exchange(before, ";"), fmt::join(filling, ","));
  }
  return text;
}

Constraint parse_constraint(const Geometry& geometry, std::string_view text) {
  std::vector<std::string_view> fields = split(text, ":");
  fields.resize(std::max<std::size_t>(fields.size(), 2));
  Constraint constraint{std::string(fields[0])};
  for (const std::string_view cell : tokens(fields[1], ", ")) constraint.cells.push_back(parse_cell(geometry, cell));
  for (const std::string_view field : std::span(fields).subspan(2)) {
    const std::vector<std::string_view> sides = split(field, "=");
    if (sides.size() != 2) throw InputError(fmt::format("'{}' is not a field such as sum=15", excerpt(field)));
    if (sides[0] == "weights") {
      constraint.weights = signed_numbers(sides[1]);
    } else if (sides[0] == "name") {
      constraint.name = fmt::to_string(fmt::join(split(sides[1], "_"), " "));
    } else if (sides[0] == "fillings") {
      for (const std::string_view filling : split(sides[1], ";"))
        constraint.fillings.push_back(signed_numbers(filling));
    } else if (!constraint.numbers.emplace(sides[0], signed_number(sides[1])).second) {
      throw InputError(fmt::format("'{}' has `{}` twice", excerpt(text), excerpt(sides[0])));
    }
  }
  return constraint;
}

}  // namespace kempe
