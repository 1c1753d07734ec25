// Constraints are read into a geometry's name, since their cells mean nothing until the puzzle gives the size. What a
// kind takes is judged when that geometry is built.

#include "kempe/formats/exact/constraint_json.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/text/plain_text.hpp"

namespace kempe {
namespace {

bool is_object(const JsonTree& tree) { return tree.kind == JsonTree::Kind::kObject; }

// A kind that takes no cells may stand for its constraint.
bool names_kind(const JsonTree& tree) { return is_constraint_kind(lower_case(trim(tree.text))); }

// The members of a field that must be a list, each as text.
template <class Write>
std::string listed_text(const JsonTree& list, const JsonTree& field, std::string_view between, const Write& write) {
  if (list.kind != JsonTree::Kind::kList) {
    throw InputError(fmt::format("`{}` is not a list{}", field.key, &list == &field ? "" : " of lists"));
  }
  std::vector<std::string> parts(list.members.size());
  std::ranges::transform(list.members, parts.begin(), write);
  return fmt::to_string(fmt::join(parts, between));
}

std::string whole_number_text(const JsonTree& value, const JsonTree& field) {
  std::string_view text = trim(value.text);
  const bool is_negative = text.starts_with('-');
  if (is_negative) text.remove_prefix(1);
  const std::string figures = whole_figures(text).value_or(std::string(text));
  if (parse_int(figures)) return (is_negative ? "-" : "") + figures;
  throw InputError(fmt::format(
      "`{}` {}; each field but `kind`, `name`, `cells`, `weights` and `fillings` is a whole number",
      excerpt(field.written_key), value.text.empty() ? "is no number" : "holds '" + excerpt(value.text) + "'"));
}

std::string cell_name_text(const JsonTree& cell) {
  std::string name = lower_case(trim(cell.text));
  if (!name.empty() && name.find_first_not_of("rcv0123456789") == std::string::npos) return name;
  throw InputError(name.empty() ? "`cells` must hold names such as r5c7"
                                : fmt::format("'{}' is not a cell such as r5c7", excerpt(cell.text)));
}

std::string field_value_text(const JsonTree& field) {
  const auto number = [&](const JsonTree& value) { return whole_number_text(value, field); };
  const auto numbers = [&](const JsonTree& list) { return listed_text(list, field, ",", number); };
  if (field.key == "cells") return listed_text(field, field, ",", cell_name_text);
  if (field.key == "name") {
    const std::string name = lower_case(trim(field.text));
    check_constraint_name(name);
    return replaced(name, " ", "_");
  }
  if (field.key == "weights") return numbers(field);
  if (field.key == "fillings") return listed_text(field, field, ";", numbers);
  if (field.key.find_first_not_of("abcdefghijklmnopqrstuvwxyz_-") != std::string::npos) {
    throw InputError(fmt::format("`{}` is an unknown field", excerpt(field.written_key)));
  }
  return number(field);
}

std::string stated_constraint_text(const JsonTree& object) {
  if (names_kind(object)) return fmt::format("+{}:", lower_case(trim(object.text)));
  if (!is_object(object)) throw InputError("it is not an object with a `kind`");
  const auto kind = std::ranges::find(object.members, "kind", &JsonTree::key);
  if (kind == object.members.end()) {
    std::vector<std::string> keys;
    for (const JsonTree& field : object.members) keys.push_back('`' + excerpt(field.written_key) + '`');
    throw InputError("it has no `kind`" + (keys.empty() ? "" : ", only " + excerpt(join_words(keys))));
  }
  const std::string name = lower_case(trim(kind->text));
  if (!is_constraint_kind(name)) {
    throw InputError(fmt::format("the kind '{}' is unknown; the kinds are {}", excerpt(kind->text),
                                 fmt::join(constraint_kinds(), ", ")));
  }
  std::string cells;
  std::string fields;
  std::set<std::string> seen;
  for (const JsonTree& field : object.members) {
    if (!seen.insert(field.key).second) throw InputError(fmt::format("it has `{}` twice", excerpt(field.key)));
    if (field.key == "kind" || (field.kind == JsonTree::Kind::kWord && field.text.empty())) continue;
    const std::string value = field_value_text(field);
    if (field.key == "cells") {
      cells = value;
    } else if (!value.empty()) {
      fields += fmt::format(":{}={}", field.key, value);
    }
  }
  return fmt::format("+{}:{}{}", name, cells, fields);
}

}  // namespace

void write_geometry(Json& json, const Geometry& geometry) {
  json["geometry"] = geometry.frame_name();
  if (geometry.constraints().empty()) return;
  Json& list = json["constraints"] = Json::array();
  for (const Constraint& constraint : geometry.constraints()) {
    Json& own = list.emplace_back();
    own["kind"] = constraint.kind;
    if (!constraint.name.empty()) own["name"] = constraint.name;
    for (const Cell cell : constraint.cells) own["cells"].push_back(cell_name(geometry, cell));
    for (const auto& [name, value] : constraint.numbers) own[name] = value;
    if (!constraint.weights.empty()) own["weights"] = constraint.weights;
    if (!constraint.fillings.empty()) own["fillings"] = constraint.fillings;
  }
}

bool lists_constraints(const JsonTree& member) {
  if (member.key != "constraints") return false;
  return is_object(member) ? std::ranges::count(member.members, "kind", &JsonTree::key) > 0
                           : names_kind(member) || std::ranges::any_of(member.members, is_object) ||
                                 std::ranges::any_of(member.members, names_kind);
}

std::string with_constraints(const std::string& geometry, const JsonTree& member) {
  const std::size_t extras = std::min(geometry.find('+'), geometry.size());
  std::string name = geometry.substr(0, extras);
  int number = 0;
  for (const JsonTree& constraint :
       member.kind == JsonTree::Kind::kList ? std::span(member.members) : std::span(&member, 1)) {
    try {
      ++number;
      name += stated_constraint_text(constraint);
    } catch (const InputError& error) {
      throw InputError(fmt::format("constraint {}: {}", number, error.what()));
    }
  }
  return name + geometry.substr(extras);
}

}  // namespace kempe
