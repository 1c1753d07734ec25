#include "kempe/service/hints.hpp"

#include <algorithm>
#include <iterator>
#include <stop_token>
#include <utility>

#include <nlohmann/json.hpp>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/sort_unique.hpp"
#include "kempe/core/words.hpp"
#include "kempe/picture/scene.hpp"
#include "kempe/service/json_parts.hpp"
#include "kempe/service/selection.hpp"
#include "kempe/solver/solver.hpp"

namespace kempe::service {
namespace {

// With no checks, and with each rule as a stage of the progress.
SolveOptions rule_by_rule(const RuleSet& rules, const Progress& progress) {
  const auto report = [&](const Rule& rule, const Position& /*now*/) {
    const auto done = std::ranges::find(rules.rules, &rule) - rules.rules.begin();
    if (progress) progress(rule.name, static_cast<double>(done) / static_cast<double>(rules.rules.size()));
  };
  return {.rules = rules, .check = false, .watch = report};
}

Whereabouts whereabouts_of(const Position& position, const Step& step) {
  constexpr std::size_t kMostNamed = 8;
  constexpr std::size_t kMostNamedConstraints = 3;
  const Geometry& geometry = position.geometry();
  const std::vector<House> houses = scene_of(position, step).base;
  std::vector<Cell> cells;
  for (const House house : houses) {
    cells.insert(cells.end(), geometry.cells(house).begin(), geometry.cells(house).end());
  }
  const auto add = [&](const Candidates& candidates) {
    for (const Candidate candidate : candidates) cells.push_back(candidate.cell);
  };
  const std::size_t in_houses = WideCells::from(cells).size();
  std::ranges::for_each(step.truths, add);
  std::ranges::for_each(step.closed, add);
  std::vector<int> cited = step.constraints;
  // A rule of the whole grid says nothing about where to look.
  std::erase_if(cited, [&](int place) { return geometry.constraints()[place].cells.empty(); });
  for (const int place : cited) std::ranges::copy(geometry.constraints()[place].cells, std::back_inserter(cells));
  if (cells.empty()) add(step.place);
  sort_unique(cells);
  std::string words = count_of(std::ssize(cells), "cell");
  if (cells.size() <= kMostNamed) words = cell_list(geometry, cells);
  if (!houses.empty() && cells.size() == in_houses) words = house_list(geometry, houses);
  if (!cited.empty() && cited.size() <= kMostNamedConstraints) words = constraint_list(geometry, cited);
  return {words, cells};
}

}  // namespace

Hints::Hints(Play game, const RuleChoice& rules, Checking checking)
    : game_(std::move(game)),
      rules_(std::make_shared<const RuleSet>(selected_rules(rules))),
      checking_(std::move(checking)) {}

HintResult Hints::next(const Deadline& deadline, const Progress& progress) const {
  if (std::optional<HintResult> none = beyond_marks(game_)) return *none;
  SolveOptions options = rule_by_rule(*rules_, progress);
  options.stops_after_one = true;
  HintResult result{Solver(std::move(options)).solve(game_.position(), deadline)};
  if (result.outcome.steps.empty()) return result;
  auto& [step, check] = result.outcome.steps.front();
  check = checking_.check(result.outcome.start, step, deadline);
  result.where = whereabouts_of(result.outcome.start, step);
  return result;
}

HintResult Hints::steps(long limit, const Deadline& deadline, const Progress& progress) const {
  if (std::optional<HintResult> none = beyond_marks(game_)) return *none;
  HintResult result{Solver(rule_by_rule(*rules_, progress)).list_steps(game_.position(), deadline)};
  std::map<std::string, long>& found = result.found.emplace();
  std::erase_if(result.outcome.steps, [&](const CheckedStep& each) { return ++found[each.step.rule] > limit; });
  // After a timeout, what was found is still worth a moment of Z3.
  const std::optional<double> left = deadline.seconds_left();
  const Deadline for_checks = left ? Deadline::after(*left + 1) : Deadline();
  const std::stop_callback pass_on(deadline.cancellation(), [&] { for_checks.cancel(); });
  for (auto& [step, check] : result.outcome.steps) check = checking_.check(result.outcome.start, step, for_checks);
  return result;
}

HintResult Hints::solve(const Deadline& deadline, const Progress& progress) const {
  if (std::optional<HintResult> none = beyond_marks(game_)) return *none;
  const Position position = game_.position();
  const auto open_cells = [](const Position& now) { return std::ranges::count(now.filling(), kBlank); };
  const auto report = [&](const Rule& /*rule*/, const Position& now) {
    const double left = static_cast<double>(open_cells(now)) / static_cast<double>(std::max(1L, open_cells(position)));
    if (progress) progress(count_of(open_cells(now), "open cell"), 1 - left);
  };
  return {Solver({.rules = *rules_, .watch = report}).solve(position, deadline)};
}

HintResult Hints::shortest(const std::string& objective, const Deadline& deadline) const {
  if (std::optional<HintResult> none = beyond_marks(game_)) return *none;
  const PathGoal goal = goal_of(objective_named(objective), *rules_);
  return {Solver({.rules = *rules_, .goal = goal}).solve(game_.position(), deadline)};
}

std::optional<HintResult> beyond_marks(const Play& game) {
  const std::optional<Candidate> entry = game.entry_beyond_marks();
  if (!entry) return std::nullopt;
  return HintResult{{.start = game.position(),
                     .end = game.position(),
                     .status = Status::kNone,
                     .reason = candidate_name(game.geometry(), *entry) + " is not among the puzzle's marks"}};
}

std::string to_json(const HintResult& result) {
  Json json;
  json["status"] = status_name(result.outcome.status);
  write_steps(json, result.outcome);
  if (result.where) {
    json["where"]["text"] = result.where->text;
    json["where"]["cells"] = cells_json(result.outcome.start.geometry(), result.where->cells);
  }
  if (result.found) {
    Json& found = json["found"] = Json::object();
    for (const auto& [rule, count] : *result.found) found[rule] = count;
  }
  return json_line(json);
}

}  // namespace kempe::service
