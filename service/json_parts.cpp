#include "kempe/service/json_parts.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

#include "kempe/core/words.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/puzzle_writer.hpp"

namespace kempe::service {

Json digits_json(DigitSet digits) {
  Json list = Json::array();
  for (const Digit digit : digits) list.push_back(digit + 1);
  return list;
}

Json cells_json(const Geometry& geometry, const std::vector<Cell>& cells) {
  Json names = Json::array();
  for (const Cell cell : cells) names.push_back(cell_name(geometry, cell));
  return names;
}

Json short_position_json(const Position& position) {
  if (!is_default(position.geometry())) return position_json(position);
  Json json;
  json["puzzle"] = position_line(position);
  return json;
}

void write_costs(Json& json, const std::string& profile, const std::optional<PathSummary>& path) {
  constexpr double kParts = 1e9;  // hides the order in which the sum was taken
  json["profile"] = profile;
  json["cost"] = path ? Json(std::round(path->cost * kParts) / kParts) : Json();
  json["hardest_cost"] = path ? Json(std::round(path->hardest_cost * kParts) / kParts) : Json();
}

void write_steps(Json& json, const Outcome& outcome) {
  if (!outcome.reason.empty()) json["reason"] = outcome.reason;
  for (const std::string& rule : outcome.cut_short) json["cut_short"].push_back(rule);
  if (const std::optional<PathSummary>& path = outcome.path) {
    Json& summary = json["path"];
    summary["hard_steps"] = path->hard_steps;
    summary["total"] = path->total;
    summary["largest"] = path->largest;
    summary["optimal"] = path->optimal;
  }
  Json& steps = json["steps"] = Json::array();
  for (const CheckedStep& step : outcome.steps) steps.push_back(step_json(outcome.start.geometry(), step));
}

}  // namespace kempe::service
