#include "kempe/service/claim.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "kempe/core/words.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/service/json_parts.hpp"

namespace kempe::service {
namespace {

Json worksheet_row_json(const Geometry& geometry, const WorksheetRow& row) {
  Json json;
  json["cell"] = cell_name(geometry, row.cell);
  json["filled"] = row.is_filled;
  json["candidates"] = digits_json(row.candidates);
  json["count"] = row.candidates.size();
  json["chosen"] = row.chosen.size();
  json["qualifies"] = row.qualifies;
  json["after"] = digits_json(row.after);
  return json;
}

}  // namespace

ClaimResult claim(const Position& position, const ClaimRequest& request, const Deadline& deadline) {
  if (request.kind != "naked" && request.kind != "hidden") throw InputError("a claim is naked or hidden");
  const Claim claimed{request.kind == "naked" ? SubsetKind::kNaked : SubsetKind::kHidden,
                      parse_house(position.geometry(), request.house),
                      parse_digits(position.geometry(), request.digits)};
  ClaimResult result{position, judge_claim(position, claimed, deadline), position};
  if (result.sheet.step) result.after.apply(result.sheet.step->step);
  return result;
}

std::string_view kind_name(const Claim& claim) { return claim.kind == SubsetKind::kNaked ? "naked" : "hidden"; }

std::string to_json(const ClaimResult& result) {
  const Geometry& geometry = result.puzzle.geometry();
  const Worksheet& sheet = result.sheet;
  Json json = position_json(result.puzzle);
  json["kind"] = kind_name(sheet.claim);
  json["house"] = house_name(geometry, sheet.claim.house);
  json["digits"] = digits_json(sheet.claim.digits);
  json["valid"] = sheet.valid;
  json["reason"] = sheet.reason;
  json["cells"] = cells_json(geometry, sheet.cells);
  json["remove"] = candidates_json(geometry, sheet.step ? sheet.step->step.remove : Candidates());
  json["solves"] = candidates_json(geometry, sheet.solves);
  for (const WorksheetRow& row : sheet.rows) json["worksheet"].push_back(worksheet_row_json(geometry, row));
  json["step"] = sheet.step ? step_json(geometry, *sheet.step) : Json();
  json["position"] = position_line(result.after);
  return json_line(json);
}

}  // namespace kempe::service
