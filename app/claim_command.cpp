// claim: the worksheet for a naked or hidden set that the user proposes.

#include <memory>

#include <nlohmann/json.hpp>

#include "kempe/app/batch.hpp"
#include "kempe/app/claim_text.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"

namespace kempe {
namespace {

struct ClaimArguments {
  std::string kind;
  std::string house;
  std::string digits;
};

Exit exit_of(const Worksheet& sheet) {
  const Verdict verdict = sheet.step ? sheet.step->check.verdict : Verdict::kSkipped;
  if (verdict == Verdict::kUnknown) return Exit::kUndecided;
  return sheet.valid && verdict != Verdict::kRefuted ? Exit::kYes : Exit::kNo;
}

Exit run_claim(const Options& options, const ClaimArguments& arguments) {
  return run_puzzles(options, Layout::kParagraphs, [&](const Position& position) {
    const Claim claim{arguments.kind == "naked" ? SubsetKind::kNaked : SubsetKind::kHidden,
                      parse_house(position.geometry(), arguments.house),
                      parse_digits(position.geometry(), arguments.digits)};
    const Worksheet sheet = judge_claim(position, claim, options.deadline());
    return Report{options.json ? json_line(worksheet_json(position, sheet)) : worksheet_text(position, sheet),
                  exit_of(sheet)};
  });
}

}  // namespace

void declare_claim_command(Command& kempe) {
  const auto arguments = std::make_shared<ClaimArguments>();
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
