#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"
#include "kempe/app/step_text.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/research/analysis/why.hpp"

namespace kempe {
namespace {

struct WhyArguments {
  std::string candidate;
  bool assume_unique = false;
};

Exit exit_of(const WhyAnswer& explanation) {
  if (explanation.status == Status::kTimeout) return Exit::kUndecided;
  return explanation.step && explanation.step->check.verdict == Verdict::kProved ? Exit::kYes : Exit::kNo;
}

std::string no_step_words(Status status) {
  if (status == Status::kTimeout) return "the time limit was reached";
  return status == Status::kNone ? "the puzzle has no solution" : "it holds in some solutions and not in others";
}

std::string why_json(const Position& position, const WhyAnswer& explanation) {
  Json json = explanation.step ? step_json(position.geometry(), *explanation.step) : Json::object();
  if (explanation.step) {
    json["smallest"] = explanation.is_smallest();
    json["at_least"] = std::min<long>(explanation.at_least, std::ssize(explanation.step->step.truths));
  } else {
    json["reason"] = no_step_words(explanation.status);
  }
  json["puzzle"] = position_line(position);
  json["geometry"] = position.geometry().name();
  json["status"] = status_name(explanation.status);
  return json_line(json);
}

std::string why_text(const Geometry& geometry, Candidate candidate, const WhyAnswer& explanation) {
  if (!explanation.step) {
    return fmt::format("Nothing decides {}: {}.\n", candidate_name(geometry, candidate),
                       no_step_words(explanation.status));
  }
  const auto& [step, check] = *explanation.step;
  std::string text = fmt::format("{} [{}]: {}\n", step.rule, verdict_name(check.verdict), step.headline());
  text += later_lines(step, 2);
  if (!step.argument.empty() && !step.eureka.empty()) text += "  Eureka: " + step.eureka + '\n';
  for (const Candidates& truth : step.truths) text += "  one of     " + candidate_list(geometry, truth, "or") + '\n';
  for (const Candidates& entry : step.closed) text += "  not all of " + candidate_list(geometry, entry) + '\n';
  text += count_of(std::ssize(step.truths), "truth");
  if (explanation.is_smallest()) return text + ", proved smallest.\n";
  return text + fmt::format(", minimal: none can be dropped. A smallest set has at least {}.\n", explanation.at_least);
}

Exit run_why(const Options& options, const WhyArguments& arguments) {
  return run_puzzles(options, Layout::kParagraphs, [&](const Position& position) {
    const Candidate candidate = parse_candidate(position.geometry(), arguments.candidate);
    const WhyAnswer explanation =
        explain(position, candidate, {arguments.assume_unique, options.unbounded, options.deadline()});
    return Report{
        options.json ? why_json(position, explanation) : why_text(position.geometry(), candidate, explanation),
        exit_of(explanation)};
  });
}

}  // namespace

void declare_why_command(Command& kempe) {
  const auto own = std::make_shared<WhyArguments>();
  Command why = kempe.add("why", "Find a smallest set of truths that decides a candidate",
                          [own](const Options& options) { return run_why(options, *own); });
  why.takes("CANDIDATE", own->candidate, "As in r5c6=3").required();
  why.reads().shows({"r1c2=1 examples/closed-system-position.txt", "r5c6=3 position.txt --assume-unique --json"});
  why.flag("--assume-unique", own->assume_unique, "Allow closed entries, if the puzzle has one solution");
  why.flag("--unbounded", kempe.options().unbounded, "Go on until the set is proved smallest");
}

}  // namespace kempe
