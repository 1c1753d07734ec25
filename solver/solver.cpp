#include "kempe/solver/solver.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "kempe/rules/run_rule.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe {

std::string_view status_name(Status status) {
  constexpr std::array<std::string_view, 6> kNames = {"solved", "open", "stuck", "multiple", "none", "timeout"};
  return kNames.at(static_cast<std::size_t>(status));
}

// The work on one puzzle.
class Solver::Run {
 public:
  Run(Solver& solver, const Position& position, StepSink::Want want, const Deadline& deadline)
      : solver_(solver), deadline_(deadline), outcome_{position, position} {
    solver.sink_options_.want = want;
    solver.sink_options_.deadline = deadline;
  }

  Outcome finish() && {
    try {
      if (count()) with_grid(outcome_.start, [&](auto& grid) { work_on(grid); });
    } catch (const TimedOut&) {
      // A count that is known stays the answer, even if there was no time to explain it.
      if (outcome_.status != Status::kNone && outcome_.status != Status::kMultiple) outcome_.status = Status::kTimeout;
      if (outcome_.status == Status::kNone) outcome_.reason = "the time limit was reached before a cause was found";
    }
    return std::move(outcome_);
  }

 private:
  // Returns whether there is a solution.
  bool count() {
    outcome_.end = outcome_.start = split_puzzle(outcome_.start, deadline_);
    SolutionCount found = count_solutions(outcome_.start, 2, Engine::kAutomatic, deadline_);
    if (found.count == 0) {
      outcome_.status = Status::kNone;
      outcome_.reason = explain_no_solution(outcome_.start, deadline_);
    } else if (found.count == 1) {
      solution_ = std::move(found.examples.front());
      // A pencil-mark puzzle can come with progress that has left it one of several solutions.
      const Position puzzle = outcome_.start.start();
      unique_ = !puzzle.has_marks() || puzzle == outcome_.start ||
                count_solutions(puzzle, 2, Engine::kAutomatic, deadline_).count == 1;
    } else {
      outcome_.status = Status::kMultiple;
      outcome_.examples = std::move(found.examples);
    }
    return found.count > 0;
  }

  template <class Cells>
  void work_on(Grid<Cells>& grid) {
    if (solver_.sink_options_.want == StepSink::Want::kAll) return list(grid);
    while (grid.open().any()) {
      std::optional<Step> step = next_step(grid);
      if (!step || !record(std::move(*step))) return;
      grid.apply(outcome_.steps.back().step);
      outcome_.end.apply(outcome_.steps.back().step);
      if (!solver_.options_.stops_after_one) continue;
      if (solution_) outcome_.status = Status::kOpen;
      return;
    }
    outcome_.status = Status::kSolved;
  }

  template <class Cells>
  void list(const Grid<Cells>& grid) {
    if (solution_) outcome_.status = grid.open().any() ? Status::kOpen : Status::kSolved;
    for (const Rule* rule : solver_.options_.rules.rules) {
      for (Step& step : steps_of(*rule, grid)) record(std::move(step));
    }
  }

  template <class Cells>
  std::optional<Step> next_step(const Grid<Cells>& grid) {
    deadline_.throw_if_passed();
    for (const Rule* rule : solver_.options_.rules.rules) {
      std::vector<Step> steps = steps_of(*rule, grid);
      if (!steps.empty()) return std::move(steps.front());
    }
    if (solution_ && solver_.options_.rules.search) return search_step(grid);
    return std::nullopt;
  }

  template <class Cells>
  std::vector<Step> steps_of(const Rule& rule, const Grid<Cells>& grid) {
    if (rule.assumes_unique && !unique_) return {};
    if (solver_.options_.watch) solver_.options_.watch(rule, grid.position());
    StepSink sink(grid.position(), rule.name, solver_.sink_options_, effort_for(rule));
    std::vector<Step> steps;
    if (solution_ || !rule.exhaustive || sink.may_exceed_bound()) steps = run_rule(rule, grid, sink);
    if (sink.was_cut_short()) outcome_.cut_short.insert(rule.name);
    return steps;
  }

  // A unit of effort takes far longer on wide cell sets. With several solutions such a grid is mostly open, and every
  // costly rule would use all its effort in vain.
  long effort_for(const Rule& rule) const {
    if (outcome_.start.geometry().is_narrow()) return rule.effort;
    const long share = solution_ ? 10 : 100;
    return (rule.effort + share - 1) / share;
  }

  // The count has already tried every branch, so it tells which one survives.
  template <class Cells>
  Step search_step(const Grid<Cells>& grid) const {
    const Cell cell =
        *std::ranges::min_element(grid.open(), {}, [&](Cell each) { return grid.candidates(each).size(); });
    const Digit digit = solution_.value()[cell];
    return {.rule = std::string(kSearchRule),
            .text = fmt::format("No rule applies, so search tries {0} in {1}, and only {2} leads to a solution: place "
                                "{2} in {1}.",
                                digit_list(grid.candidates(cell)), cell_name(grid.geometry(), cell), digit + 1),
            .place = {{cell, digit}}};
  }

  // Returns whether the step stands.
  bool record(Step step) {
    Check check = solver_.options_.check ? solver_.checker_.check(outcome_.end, step, deadline_) : Check();
    const Verdict verdict = check.verdict;
    outcome_.steps.push_back({std::move(step), std::move(check)});
    if (verdict == Verdict::kUnknown) throw TimedOut();
    return verdict != Verdict::kRefuted;
  }

  Solver& solver_;
  const Deadline& deadline_;
  Outcome outcome_;
  std::optional<Filling> solution_;  // only for `search`; no rule sees it
  bool unique_ = false;
};

Solver::Solver(SolveOptions options) : options_(std::move(options)) {
  sink_options_.unbounded = options_.unbounded;
  for (const Rule* rule : options_.rules.rules) sink_options_.rules_in_use.push_back(rule->name);
}

Outcome Solver::solve(const Position& position, const Deadline& deadline) {
  return Run(*this, position, StepSink::Want::kBest, deadline).finish();
}

Outcome Solver::list_steps(const Position& position, const Deadline& deadline) {
  return Run(*this, position, StepSink::Want::kAll, deadline).finish();
}

}  // namespace kempe
