#include "kempe/service/convert.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/canonical.hpp"
#include "kempe/core/text.hpp"
#include "kempe/service/json_parts.hpp"

namespace kempe::service {
namespace {

// What the request names is given again by whoever reads the result. What came with the puzzle would be lost.
void refuse_lost_rules(const Geometry& geometry, const GeometryChoice& choice) {
  if (geometry.is_plain() || geometry.name() == "samurai") return;
  if (choice.text != "-" && geometry_spec(choice).name() == geometry.name()) return;  // standard input is read once
  try {
    require_plain(geometry, "this format has no room for the geometry, and so");
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}; write it --to json, or state the geometry with --geometry", error.what()));
  }
}

}  // namespace

const PuzzleFormat& format_of(const ConvertRequest& request) {
  if (request.format.empty() && !request.canonical) throw InputError("--to is required, unless --canonical is given");
  return puzzle_format(request.format.empty() ? std::string_view("line") : request.format);
}

Written convert(const Position& position, const ConvertRequest& request, const Deadline& deadline) {
  const PuzzleFormat& format = format_for(format_of(request), position.geometry());
  Written result{.puzzle = position, .format = format.name, .head = format.head, .foot = format.foot};
  try {
    if (request.canonical) result.puzzle = canonical_form(position, deadline);
  } catch (const TimedOut&) {
    return result;
  }
  if (!format.states_geometry) refuse_lost_rules(position.geometry(), request.geometry);
  // Regions that came with the puzzle go with it. Those of the request are given again by whoever reads the result.
  const std::string& geometry = request.geometry.text;
  const bool has_own_regions = !lower_case(geometry).starts_with("jigsaw:") && GeometrySpec::is_spec(geometry);
  result.text = has_own_regions ? with_own_regions(format, result.puzzle) : format.write(result.puzzle);
  result.loss = loss_in(format, result.puzzle);
  const Geometry& houses = result.puzzle.geometry();
  if (format.states_geometry || is_implied(houses, has_own_regions)) return result;
  result.needs_geometry = !trim(geometry).empty() && lower_case(trim(geometry)) != GeometryChoice().text;
  if (!result.needs_geometry) {
    result.loss += fmt::format("{}this format does not hold the houses; read it back with --geometry '{}'",
                               result.loss.empty() ? "" : "; ", houses.name());
  }
  return result;
}

std::string to_json(const Written& result) {
  Json json = short_position_json(result.puzzle);
  if (result.text) {
    json["format"] = result.format;
    json["text"] = std::string(result.head).append(*result.text).append(result.foot);
  } else {
    json["status"] = "timeout";
  }
  return json_line(json);
}

}  // namespace kempe::service
