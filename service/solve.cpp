#include "kempe/service/solve.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/words.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/service/json_parts.hpp"
#include "kempe/service/pool.hpp"
#include "kempe/service/selection.hpp"
#include "kempe/solver/solver.hpp"

namespace kempe::service {

struct Solving::State {
  SolveOptions options;
  Pool<Solver> solvers{[this] { return std::make_unique<Solver>(options); }};
};

Solving::Solving(const SolveRequest& request) : state_(std::make_shared<State>()) {
  state_->options = {.rules = selected_rules(request.rules), .check = request.check, .unbounded = request.unbounded};
  state_->options.rules.search &= request.search;
}

SolveResult Solving::solve(const Position& position, const Deadline& deadline) const {
  return {position, state_->solvers.with([&](Solver& solver) { return solver.solve(position, deadline); }), true};
}

SolveResult Solving::steps(const Position& position, const Deadline& deadline) const {
  return {position, state_->solvers.with([&](Solver& solver) { return solver.list_steps(position, deadline); }), false};
}

std::optional<std::size_t> Solving::hardest_step(const Outcome& outcome) const {
  const std::vector<const Rule*>& rules = state_->options.rules.rules;
  std::optional<std::size_t> hardest;
  auto last = rules.begin();
  for (std::size_t place = 0; place < outcome.steps.size(); ++place) {
    // `search` is not among the rules, and so comes after them all.
    const auto rule = std::ranges::find(rules, outcome.steps[place].step.rule, &Rule::name);
    if (hardest && rule <= last) continue;
    hardest = place;
    last = rule;
  }
  return hardest;
}

std::string to_json(const SolveResult& result) {
  const Outcome& outcome = result.outcome;
  Json json = position_json(result.puzzle);
  json["status"] = status_name(outcome.status);
  if (!result.applied) {
    json["applied"] = false;
  } else if (outcome.status == Status::kSolved) {
    json["solution"] = cells_line(outcome.end.filling());
  } else {
    json["solution"] = nullptr;
    json["position"] = position_line(outcome.end);
  }
  for (const Filling& example : outcome.examples) json["examples"].push_back(cells_line(example));
  write_steps(json, outcome);
  return json_line(json);
}

StepTier tier_of(const Step& step) {
  const auto rule = std::ranges::find(registry(), step.rule, &Rule::name);
  const auto is_in = [&](std::string_view group) {
    return rule != registry().end() && std::ranges::find(rule->groups, group) != rule->groups.end();
  };
  if (is_in("singles")) return StepTier::kSingle;
  return is_in("basics") ? StepTier::kBasic : StepTier::kHard;
}

std::string no_solution_words(const Outcome& outcome) {
  assert(outcome.status == Status::kNone);
  return fmt::format("The puzzle has no solution: {}.", outcome.reason);
}

std::string ending_words(const Outcome& outcome) {
  const std::string steps = count_of(std::ssize(outcome.steps), "step");
  if (outcome.status == Status::kSolved) return "Solved in " + steps;
  return (outcome.status == Status::kTimeout ? "Timed out after " : "Stuck after ") + steps;
}

std::string bounds_words(const Outcome& outcome) {
  assert(!outcome.cut_short.empty());
  const std::string rules = join_words({outcome.cut_short.begin(), outcome.cut_short.end()});
  if (outcome.unbounded) return fmt::format("This grid is too large for {}, even with --unbounded.", rules);
  return fmt::format("A bound cut short {}; --unbounded lifts it.", rules);
}

}  // namespace kempe::service
