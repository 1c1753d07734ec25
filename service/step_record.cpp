#include "kempe/service/step_record.hpp"

#include <map>
#include <optional>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/formats/exact/constraint_json.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/exact/region_labels.hpp"
#include "kempe/formats/pasted/side_fields.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/text/verbatim_json.hpp"

namespace kempe::service {
namespace {

std::optional<JsonTree> constraints_in(const Json& record) {
  if (!record.contains("constraints")) return std::nullopt;
  std::istringstream text(verbatim_line(record["constraints"]));
  std::optional<JsonTree> tree = read_json_tree(text, [] { return 1L; });
  if (tree) tree->key = "constraints";
  return tree && lists_constraints(*tree) ? tree : std::nullopt;
}

}  // namespace

Position position_in(const Json& record, const GeometrySpec& fallback) {
  if (record.contains("error") && !record.contains("steps")) {
    throw InputError("this object stands for a puzzle that could not be read: " + record["error"].dump());
  }
  if (!record.contains("puzzle") || !record["puzzle"].is_string()) throw InputError("the object has no `puzzle` text");
  const std::optional<JsonTree> constraints = constraints_in(record);
  for (const auto& member : record.items()) {
    if (member.key() == "geometry" || (constraints && member.key() == "constraints") ||
        bearing_of(member.key()) != Bearing::kRule)
      continue;
    if (!is_plain_value(json_line(member.value()))) throw InputError(unread_fault(member.key()));
  }
  const Json geometry = record.value("geometry", Json());
  if (!geometry.is_null() && !geometry.is_string()) throw InputError("`geometry` is not a text");
  GeometrySpec spec = geometry.is_null() ? fallback : GeometrySpec(geometry.get<std::string>());
  if (!geometry.is_null() && goes_beyond_houses(fallback.name())) spec = spec_for(spec.name(), {}, fallback);
  if (constraints) spec = GeometrySpec(with_constraints(spec.name(), *constraints));
  const std::string cells = record["puzzle"].get<std::string>();
  return cells.empty() && goes_beyond_houses(spec.name()) ? empty_grid(spec) : read_position(cells, spec);
}

std::vector<CheckedStep> steps_in(const Json& record, const Geometry& geometry) {
  if (!record.contains("steps") || !record["steps"].is_array()) throw InputError("the object has no list of `steps`");
  std::vector<CheckedStep> steps;
  for (const Json& step : record["steps"]) {
    try {
      steps.push_back({read_step(geometry, step), {}});
    } catch (const InputError& error) {
      throw InputError(fmt::format("step {}: {}", steps.size() + 1, error.what()));
    }
  }
  return steps;
}

std::vector<std::string> unknown_key_warnings(const Json& record) {
  std::map<std::string, std::vector<long>> steps_by_key;
  long number = 0;
  for (const Json& step : record["steps"]) {
    ++number;
    for (const std::string& key : unknown_keys(step)) steps_by_key[key].push_back(number);
  }
  std::vector<std::string> warnings;
  for (const auto& [key, steps] : steps_by_key) {
    const std::string others = steps.size() > 1 ? fmt::format(" and {} more", steps.size() - 1) : "";
    warnings.push_back(
        fmt::format("the unknown key `{}` in step {}{} was not judged", excerpt(key), steps.front(), others));
  }
  return warnings;
}

bool applies_steps(const Json& record) { return record.value("applied", Json()) != Json(false); }

}  // namespace kempe::service
