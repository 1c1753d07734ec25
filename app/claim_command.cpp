// claim: the worksheet for a naked or hidden set that the user proposes.

#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/step_text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "kempe/service/claim.hpp"

namespace kempe {
namespace {

std::string worksheet_text(const service::ClaimResult& result) {
  const Geometry& geometry = result.puzzle.geometry();
  const Worksheet& sheet = result.sheet;
  int width = 10;
  for (const WorksheetRow& row : sheet.rows) width = std::max(width, row.candidates.size());
  const auto line = [&](const auto& cell, const auto& candidates, const auto& count, const auto& chosen,
                        const auto& qualifies, const auto& after) {
    std::string text = fmt::format("  {:<6}  {:<{}}  {:>5}  {:>6}  {:<9}  {}", cell, candidates, width, count, chosen,
                                   qualifies, after);
    text.erase(text.find_last_not_of(' ') + 1);
    return text + '\n';
  };
  std::vector<std::string> names;
  for (const HouseName& name : geometry.house_names()) {
    if (name.house == sheet.claim.house) names.push_back(house_name(name));
  }
  std::string text = fmt::format("Claim: a {} set of {} in {}.\n\n", service::kind_name(sheet.claim),
                                 digit_list(sheet.claim.digits), fmt::join(names, ", which is "));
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
                            position_line(result.after));
}

Exit exit_of(const Worksheet& sheet) {
  if (sheet.step) return kempe::exit_of(sheet.step->check);
  return sheet.valid ? Exit::kYes : Exit::kNo;
}

Exit run_claim(const Options& options, const service::ClaimRequest& request) {
  return run_puzzles(options, Layout::kParagraphs, [&](const Position& position) {
    const service::ClaimResult result = service::claim(position, request, options.deadline());
    return Report{options.json ? to_json(result) : worksheet_text(result), exit_of(result.sheet)};
  });
}

}  // namespace

void declare_claim_command(Command& kempe) {
  const auto arguments = std::make_shared<service::ClaimRequest>();
  Command claim = kempe.add("claim", "Judge a naked or hidden set that you propose, with a worksheet",
                            [arguments](const Options& options) { return run_claim(options, *arguments); });
  claim.takes("KIND", arguments->kind, "naked or hidden").one_of({"naked", "hidden"}).required();
  claim.reads().shows({"naked examples/closed-system-position.txt --house r3 --digits 35",
                       "hidden position.txt --house c6 --digits 368 --json"});
  claim
      .takes("--house", arguments->house,
             "As in r1, c6 or b9; d, w, g and h name diagonals, windows, groups and listed houses")
      .required();
  claim.takes("--digits", arguments->digits, "As in 368; above 9, letters or numbers with commas").required();
}

}  // namespace kempe
