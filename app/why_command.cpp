#include <memory>

#include <fmt/format.h>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/step_text.hpp"
#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/words.hpp"
#include "kempe/service/why.hpp"

namespace kempe {
namespace {

Exit exit_of(const service::WhyResult& result) {
  if (result.status == Status::kTimeout) return Exit::kUndecided;
  return result.step && result.step->check.verdict == Verdict::kProved ? Exit::kYes : Exit::kNo;
}

std::string why_text(const service::WhyResult& result) {
  const Geometry& geometry = result.puzzle.geometry();
  if (!result.step) {
    const char* const opening = result.status == Status::kTimeout ? "It is not known what decides" : "Nothing decides";
    return fmt::format("{} {}: {}.\n", opening, candidate_name(geometry, result.candidate), undecided_words(result));
  }
  const auto& [step, check] = *result.step;
  std::string text = fmt::format("{} [{}]: {}\n", step.rule, verdict_name(check.verdict), step.headline());
  text += argument_paragraphs(geometry, step.argument, 2);
  if (!step.eureka.empty()) text += fmt::format("  Eureka: {}\n", step.eureka);
  if (!step.berthier.empty()) text += fmt::format("  Berthier: {}\n", step.berthier);
  for (const Candidates& truth : step.truths) text += "  one of     " + candidate_list(geometry, truth, "or") + '\n';
  for (const int place : step.constraints) text += "  by         " + constraint_name(geometry, place) + '\n';
  for (std::size_t i = 0; i < step.closed.size(); ++i) {
    text += "  not all of " + candidate_list(geometry, step.closed[i]);
    text += step.unless_of(i).empty() ? "\n" : ", unless " + candidate_list(geometry, step.unless[i], "or") + '\n';
  }
  text += count_of(std::ssize(step.truths), "truth");
  if (!step.constraints.empty()) text += " and " + count_of(std::ssize(step.constraints), "constraint");
  if (result.is_smallest()) return text + ", proved smallest.\n";
  return text + fmt::format(", minimal: none can be dropped. A smallest set has at least {}.\n", result.at_least);
}

Exit run_why(const Options& options, const service::WhyRequest& request) {
  return run_puzzles(options, Layout::kParagraphs, [&](const Position& position) {
    const service::WhyResult result = service::why(position, request, options.deadline());
    return Report{options.json ? to_json(result) : why_text(result), exit_of(result)};
  });
}

}  // namespace

void declare_why_command(Command& kempe) {
  const auto own = std::make_shared<service::WhyRequest>();
  Command why = kempe.add("why", "Find a smallest set of truths that decides a candidate",
                          [own](const Options& options) { return run_why(options, *own); });
  why.takes("CANDIDATE", own->candidate, "As in r5c6=3").required();
  why.reads().shows({"r1c2=1 examples/closed-system-position.txt", "r5c6=3 position.txt --assume-unique --json"});
  why.flag("--assume-unique", own->assume_unique, "Allow closed entries, if the puzzle has one solution");
  why.flag("--unbounded", own->unbounded, "Go on until the set is proved smallest");
}

}  // namespace kempe
