#include "kempe/app/claim_text.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "kempe/core/words.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

const char* kind_name(const Claim& claim) { return claim.kind == SubsetKind::kNaked ? "naked" : "hidden"; }

std::string position_after(Position position, const Worksheet& sheet) {
  if (sheet.step) position.apply(sheet.step->step);
  return position_line(position);
}

}  // namespace

Json digits_json(DigitSet digits) {
  Json list = Json::array();
  for (const Digit digit : digits) list.push_back(digit + 1);
  return list;
}

Json worksheet_json(const Position& position, const Worksheet& sheet) {
  const Geometry& geometry = position.geometry();
  Json cells = Json::array();
  for (const Cell cell : sheet.cells) cells.push_back(cell_name(geometry, cell));
  Json rows = Json::array();
  for (const WorksheetRow& row : sheet.rows) {
    rows.push_back({{"cell", cell_name(geometry, row.cell)},
                    {"filled", row.is_filled},
                    {"candidates", digits_json(row.candidates)},
                    {"count", row.candidates.size()},
                    {"chosen", row.chosen.size()},
                    {"qualifies", row.qualifies},
                    {"after", digits_json(row.after)}});
  }
  return {{"puzzle", position_line(position)},
          {"geometry", geometry.name()},
          {"kind", kind_name(sheet.claim)},
          {"house", house_name(geometry, sheet.claim.house)},
          {"digits", digits_json(sheet.claim.digits)},
          {"valid", sheet.valid},
          {"reason", sheet.reason},
          {"cells", cells},
          {"remove", candidates_json(geometry, sheet.step ? sheet.step->step.remove : Candidates())},
          {"solves", candidates_json(geometry, sheet.solves)},
          {"worksheet", rows},
          {"step", sheet.step ? step_json(geometry, *sheet.step) : Json()},
          {"position", position_after(position, sheet)}};
}

std::string worksheet_text(const Position& position, const Worksheet& sheet) {
  const Geometry& geometry = position.geometry();
  int width = 10;
  for (const WorksheetRow& row : sheet.rows) width = std::max(width, row.candidates.size());
  const auto line = [&](const auto& cell, const auto& candidates, const auto& count, const auto& chosen,
                        const auto& qualifies, const auto& after) {
    std::string text = fmt::format("  {:<6}  {:<{}}  {:>5}  {:>6}  {:<9}  {}", cell, candidates, width, count, chosen,
                                   qualifies, after);
    text.erase(text.find_last_not_of(' ') + 1);
    return text + '\n';
  };
  std::string text = fmt::format("Claim: a {} set of {} in {}.\n\n", kind_name(sheet.claim),
                                 digit_list(sheet.claim.digits), house_name(geometry, sheet.claim.house));
  text += line("cell", "candidates", "count", "chosen", "qualifies", sheet.valid ? "after" : "");
  for (const WorksheetRow& row : sheet.rows) {
    text += line(cell_name(geometry, row.cell), symbols_of(row.candidates) + (row.is_filled ? " (filled)" : ""),
                 row.candidates.size(), row.chosen.size(), row.qualifies ? "yes" : "",
                 sheet.valid ? symbols_of(row.after) : "");
  }
  if (!sheet.valid) return text + "\nNot valid. " + sheet.reason + '\n';
  if (!sheet.step) return text + "\nValid. " + sheet.reason + '\n';
  return text + fmt::format("\nValid [{}]. {}\nThat solves {}.\nPosition after: {}\n",
                            verdict_name(sheet.step->check.verdict), sheet.reason,
                            sheet.solves.empty() ? "no cell" : candidate_list(geometry, sheet.solves),
                            position_after(position, sheet));
}

}  // namespace kempe
