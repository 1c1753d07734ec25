// The routes that find steps.

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "kempe/app/workbench/call.hpp"
#include "kempe/app/workbench/play.hpp"
#include "kempe/app/workbench/routes.hpp"
#include "kempe/core/sort_unique.hpp"
#include "kempe/core/words.hpp"
#include "kempe/picture/scene.hpp"
#include "kempe/research/analysis/why.hpp"

namespace kempe::workbench {
namespace {

// With no checks, and with each rule as a stage of the progress.
SolveOptions rule_by_rule(const RuleSet& rules, Call& call) {
  const auto report = [&](const Rule& rule, const Position& /*now*/) {
    const auto done = std::ranges::find(rules.rules, &rule) - rules.rules.begin();
    call.progress(rule.name, static_cast<double>(done) / static_cast<double>(rules.rules.size()));
  };
  return {.rules = rules, .check = false, .watch = report};
}

std::optional<Json> beyond_marks(const Play& play) {
  const std::optional<Candidate> entry = play.entry_beyond_marks();
  if (!entry) return std::nullopt;
  const std::string name = candidate_name(play.geometry(), *entry);
  return Json{{"status", "none"}, {"reason", name + " is not among the puzzle's marks"}, {"steps", Json::array()}};
}

Json outcome_json(const Outcome& outcome) {
  Json json = {{"status", status_name(outcome.status)}};
  if (!outcome.reason.empty()) json["reason"] = outcome.reason;
  if (!outcome.cut_short.empty()) json["cut_short"] = outcome.cut_short;
  Json& steps = json["steps"] = Json::array();
  for (const CheckedStep& step : outcome.steps) steps.push_back(step_json(outcome.start.geometry(), step));
  return json;
}

// Where a step is to be found: the houses of its truths, or else the cells of its premises.
Json where_json(const Position& position, const Step& step) {
  constexpr std::size_t kMostNamed = 8;
  const Geometry& geometry = position.geometry();
  const std::vector<House> houses = scene_of(position, step).base;
  std::vector<Cell> cells;
  for (const House house : houses)
    cells.insert(cells.end(), geometry.cells(house).begin(), geometry.cells(house).end());
  const auto add = [&](const Candidates& candidates) {
    for (const Candidate candidate : candidates) cells.push_back(candidate.cell);
  };
  const std::size_t in_houses = WideCells::from(cells).size();
  std::ranges::for_each(step.truths, add);
  std::ranges::for_each(step.closed, add);
  if (cells.empty()) add(step.place);
  sort_unique(cells);
  std::string words = count_of(std::ssize(cells), "cell");
  if (cells.size() <= kMostNamed) words = cell_list(geometry, cells);
  if (!houses.empty() && cells.size() == in_houses) words = house_list(geometry, houses);
  return {{"text", words}, {"cells", cell_names(geometry, cells)}};
}

}  // namespace

// The first step of the solve. The worker's own checker judges it, since that one has Z3 running.
Json answer_next(Call& call) {
  const Play play = Play::of(call);
  const RuleSet rules = call.rules();
  const Deadline deadline = call.begin();
  if (std::optional<Json> none = beyond_marks(play)) return *none;
  SolveOptions options = rule_by_rule(rules, call);
  options.stops_after_one = true;
  Outcome outcome = Solver(std::move(options)).solve(play.position(), deadline);
  if (outcome.steps.empty()) return outcome_json(outcome);
  auto& [step, check] = outcome.steps.front();
  check = call.checker().check(outcome.start, step, deadline);
  Json json = outcome_json(outcome);
  json["where"] = where_json(outcome.start, step);
  return json;
}

Json answer_steps(Call& call) {
  const Play play = Play::of(call);
  const RuleSet rules = call.rules();
  const long limit = call.integer("limit", 1, 100'000, 50);
  const Deadline deadline = call.begin();
  if (std::optional<Json> none = beyond_marks(play)) return *none;
  Outcome outcome = Solver(rule_by_rule(rules, call)).list_steps(play.position(), deadline);
  std::map<std::string, long> found;
  std::erase_if(outcome.steps, [&](const CheckedStep& each) { return ++found[each.step.rule] > limit; });
  // After a timeout, what was found is still worth a moment of Z3.
  const Deadline for_checks = Deadline::after(deadline.seconds_left().value_or(0) + 1);
  for (auto& [step, check] : outcome.steps) check = call.checker().check(outcome.start, step, for_checks);
  Json json = outcome_json(outcome);
  json["found"] = found;
  return json;
}

Json answer_solve(Call& call) {
  const Play play = Play::of(call);
  const RuleSet rules = call.rules();
  const Deadline deadline = call.begin();
  if (std::optional<Json> none = beyond_marks(play)) return *none;
  const Position position = play.position();
  const auto open_cells = [](const Position& now) { return std::ranges::count(now.filling(), kBlank); };
  const auto report = [&](const Rule& /*rule*/, const Position& now) {
    const double left = static_cast<double>(open_cells(now)) / static_cast<double>(std::max(1L, open_cells(position)));
    call.progress(count_of(open_cells(now), "open cell"), 1 - left);
  };
  return outcome_json(Solver({.rules = rules, .watch = report}).solve(position, deadline));
}

Json answer_why(Call& call) {
  const Play play = Play::of(call);
  const Candidate candidate = parse_candidate(play.geometry(), call.text("candidate"));
  WhyOptions options{.assume_unique = call.flag("assume_unique")};
  options.deadline = call.begin();
  if (std::optional<Json> none = beyond_marks(play)) return *none;
  const WhyAnswer explanation = explain(play.position(), candidate, options);
  Json json = {{"status", status_name(explanation.status)}, {"steps", Json::array()}};
  if (!explanation.step) return json;
  json["steps"].push_back(step_json(play.geometry(), *explanation.step));
  json["smallest"] = explanation.is_smallest();
  json["at_least"] = std::min<long>(explanation.at_least, std::ssize(explanation.step->step.truths));
  return json;
}

}  // namespace kempe::workbench
