// solve, steps and check.

#include <algorithm>
#include <functional>
#include <memory>

#include <nlohmann/json.hpp>
#include <tbb/enumerable_thread_specific.h>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"
#include "kempe/app/outcome_text.hpp"
#include "kempe/app/selection.hpp"
#include "kempe/app/solve_page.hpp"
#include "kempe/app/step_record.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/json_reader.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe {
namespace {

enum class Work { kSolve, kList };

struct SolveArguments {
  std::string html;
  bool no_search = false;
};

Exit exit_of(const std::vector<CheckedStep>& steps) {
  Exit exit = Exit::kYes;
  for (const CheckedStep& step : steps) exit = std::max(exit, kempe::exit_of(step.check));
  return exit;
}

Exit exit_of(const Outcome& outcome) {
  if (outcome.status == Status::kTimeout) return Exit::kUndecided;
  const bool is_yes = outcome.status == Status::kSolved || outcome.status == Status::kOpen;
  return std::max(is_yes ? Exit::kYes : Exit::kNo, exit_of(outcome.steps));
}

// `puzzle` is the position as it was read, which splits into puzzle and progress the same way again.
std::string outcome_json(const Position& position, const Outcome& outcome, Work work) {
  Json json = {{"puzzle", position_line(position)},
               {"geometry", position.geometry().name()},
               {"status", status_name(outcome.status)}};
  if (work == Work::kList) {
    json["applied"] = false;
  } else if (outcome.status == Status::kSolved) {
    json["solution"] = cells_line(outcome.end.filling());
  } else {
    json["solution"] = nullptr;
    json["position"] = position_line(outcome.end);
  }
  for (const Filling& example : outcome.examples) json["examples"].push_back(cells_line(example));
  if (!outcome.reason.empty()) json["reason"] = outcome.reason;
  if (!outcome.cut_short.empty()) json["cut_short"] = outcome.cut_short;
  Json& steps = json["steps"] = Json::array();
  for (const CheckedStep& step : outcome.steps) steps.push_back(step_json(position.geometry(), step));
  return json_line(json);
}

Report report_of(const Options& options, const RuleSet& rules, const Position& position, const Outcome& outcome,
                 Work work) {
  if (options.json) return {outcome_json(position, outcome, work), exit_of(outcome)};
  return {work == Work::kSolve ? solve_text(outcome, rules) : steps_text(outcome), exit_of(outcome)};
}

Exit run_solver(const Options& options, const SolveArguments& arguments, Work work) {
  SolveOptions solve_options{selected_rules(options), !options.no_check, options.unbounded};
  solve_options.rules.search &= !arguments.no_search;
  tbb::enumerable_thread_specific<Solver> solvers(solve_options);
  const GeometrySpec spec = load_geometry(options.geometry);
  Input input(options.input);
  PuzzleReader reader(input.stream(), spec, alphabet_of(options));
  std::optional<SolvePage> page;
  if (!arguments.html.empty()) page.emplace(arguments.html, options, input.name());

  const auto run = [&](long number, const PuzzleEntry& entry) {
    if (!entry.position) {
      if (page) page->add_unreadable(number, entry.line, entry.error);
      throw InputError(entry.error);
    }
    Solver& solver = solvers.local();
    const Deadline deadline = options.deadline();
    const Outcome outcome =
        work == Work::kSolve ? solver.solve(*entry.position, deadline) : solver.list_steps(*entry.position, deadline);
    if (page) page->add(number, outcome);
    if (arguments.html == "-") return Report{"", exit_of(outcome)};
    return report_of(options, solve_options.rules, *entry.position, outcome, work);
  };
  // The page numbers the entries and shows the unreadable ones too, which run_puzzles keeps from its work.
  long count = 0;
  const Exit exit = run_batch(options, input, Layout::kParagraphs,
                              [&] { return job_for(reader.next(), std::bind_front(run, ++count)); });
  if (page) page->finish();
  return exit;
}

// Each step is judged in the position that the ones before it claim, whatever their own verdicts.
void check_steps(Checker& checker, Position position, bool applied, std::vector<CheckedStep>& steps,
                 const Deadline& deadline) {
  try {
    position = split_puzzle(std::move(position), deadline);
  } catch (const TimedOut& timeout) {
    for (CheckedStep& step : steps) step.check = {Verdict::kUnknown, timeout.what()};
    return;
  }
  for (auto& [step, check] : steps) {
    check = checker.check(position, step, deadline);
    if (applied) position.apply(step);
  }
}

Report check_record(const Options& options, Checker& checker, const GeometrySpec& spec, Json record) {
  const Position position = position_in(record, spec);
  std::vector<CheckedStep> steps = steps_in(record, position.geometry());
  check_steps(checker, position, applies_steps(record), steps, options.deadline());
  if (!options.json) return {check_text(position, steps), exit_of(steps)};
  for (std::size_t i = 0; i < steps.size(); ++i) write_check(record["steps"][i], position.geometry(), steps[i].check);
  return {json_line(record), exit_of(steps)};
}

Exit run_check(const Options& options) {
  const GeometrySpec spec = load_geometry(options.geometry);
  Input input(options.input);
  JsonReader reader(input.stream());
  tbb::enumerable_thread_specific<Checker> checkers;
  const auto check = [&](const JsonEntry& entry) {
    return check_record(options, checkers.local(), spec, parse_entry(entry));
  };
  return run_batch(options, input, Layout::kParagraphs, [&] { return job_for(reader.next(), check); });
}

}  // namespace

void declare_step_commands(Command& kempe) {
  const auto own = std::make_shared<SolveArguments>();
  kempe
      .add("solve", "Explain a solve step by step, each step proved by Z3",
           [own](const Options& options) { return run_solver(options, *own, Work::kSolve); })
      .reads()
      .finds_steps()
      .shows({"examples/closed-system.txt", "puzzles.txt --rules basics,nishio --no-search --json"})
      .flag("--no-search", own->no_search, "Stop where the rules stall")
      .takes("--html", own->html, "Also write the solve, with a picture of each step, as this one page");
  kempe
      .add("steps", "List the steps open in a position, applying none",
           [](const Options& options) { return run_solver(options, {}, Work::kList); })
      .reads()
      .finds_steps()
      .shows({"examples/closed-system-position.txt --rules uniqueness", "position.txt --rules fish --json"});
  kempe.add("check", "Check the steps in the JSON of solve or steps, from any program", run_check)
      .reads("FILE", "A file of JSON, or - for standard input")
      .shows({"solves.json", "- --json < solves.json"});
}

}  // namespace kempe
