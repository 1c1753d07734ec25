// The arms take turns on each puzzle, so that a change in the machine's speed meets all alike. Each repeat renames the
// digits, so that no arm profits from the way in which a list was written. Every answer is checked.

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "kempe/core/random.hpp"
#include "kempe/difficulty/explainer.hpp"
#include "kempe/difficulty/level.hpp"
#include "kempe/difficulty/scale_support.hpp"
#include "kempe/difficulty/statistics.hpp"
#include "kempe/experiments/kinds/measuring.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe::experiment {
namespace {

// Under a sum or a table, other names would make another puzzle.
Position renamed(const Position& position, Random random) {
  const Geometry& geometry = position.geometry();
  if (geometry.has_relations()) return position;
  std::vector<Digit> names(geometry.size());
  std::iota(names.begin(), names.end(), 0);
  random.shuffle(names);
  Filling givens = position.givens();
  std::vector<DigitSet> marks(givens.size());
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (givens[cell] != kBlank) givens[cell] = names[givens[cell]];
    for (const Digit digit : position.starting_marks(cell)) marks[cell].insert(names[digit]);
  }
  Position copy = position.has_marks() ? Position::from_marks(position.shared_geometry(), marks)
                                       : Position(position.shared_geometry(), givens);
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (position.is_filled(cell)) copy.place({cell, names[position.filling()[cell]]});
    for (const Digit digit : geometry.digits() - position.candidates(cell)) copy.remove({cell, names[digit]});
  }
  return copy;
}

// Shares nothing with any solver.
bool solves(const Filling& filling, const Position& position) {
  const Geometry& geometry = position.geometry();
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    const auto clashes = [&](Cell peer) { return filling[peer] == filling[cell]; };
    if (filling[cell] == kBlank || !position.has({cell, filling[cell]}) ||
        std::ranges::any_of(geometry.peers(cell), clashes))
      return false;
  }
  return std::ranges::all_of(geometry.definitions(), [&](const auto& each) { return is_met(each, filling); });
}

struct Lap {
  std::string_view status;
  double seconds = 0;
};

// What one arm times.
class Contestant {
 public:
  explicit Contestant(const Arm& arm)
      : task_(arm.settings.text_or("task", "solve").one_of({"solve", "count", "level", "explainer"})) {
    for (const Setting& setting : arm.settings.table()) {
      const bool is_for_rules = setting.key == "rules" || setting.key == "rule_files";
      if ((setting.key == "engine" && task_ != "count") ||
          ((setting.key == "check" || setting.key == "unbounded" || setting.key == "max_length") && task_ != "solve") ||
          (is_for_rules && task_ != "solve" && task_ != "level")) {
        throw setting.fault(fmt::format("'{}' does not go with the task {}", setting.key, task_));
      }
    }
    const std::string engine = arm.settings.text_or("engine", "auto").one_of({"auto", "native", "z3"});
    if (engine != "auto") engine_ = engine == "z3" ? Engine::kZ3 : Engine::kNative;
    if (task_ == "solve") solver_ = std::make_unique<Solver>(options_of(arm, arm.settings.flag_or("check", false)));
    if (task_ == "level") rater_.emplace(arm.rules);
  }

  // The first call pays for tables and for starting Z3, so it is made twice.
  Lap time(const Position& position, const Definition& definition) {
    if (!std::exchange(is_warm_, true)) time(position, definition);
    const Deadline deadline = definition.deadline();
    const Stopwatch watch;
    try {
      if (solver_) return solve(position, deadline);
      return task_ == "count" ? count(position, deadline) : rate(position, deadline);
    } catch (const TimedOut&) {
      return {status_name(Status::kTimeout), watch.seconds()};
    }
  }

 private:
  Lap solve(const Position& position, const Deadline& deadline) {
    const Stopwatch watch;
    const Outcome outcome = solver_->solve(position, deadline);
    const double seconds = watch.seconds();
    const bool is_wrong = outcome.status == Status::kSolved && !solves(outcome.end.filling(), position);
    return {is_wrong || is_refuted(outcome) ? "refuted" : status_name(outcome.status), seconds};
  }

  Lap count(const Position& position, const Deadline& deadline) const {
    const Stopwatch watch;
    const SolutionCount found = count_solutions(position, 2, engine_, deadline);
    const double seconds = watch.seconds();
    if (!std::ranges::all_of(found.examples, [&](const Filling& filling) { return solves(filling, position); }))
      return {"refuted", seconds};
    if (found.count == 1) return {"solved", seconds};
    return {status_name(found.count == 0 ? Status::kNone : Status::kMultiple), seconds};
  }

  Lap rate(const Position& position, const Deadline& deadline) {
    if (!scale_refusal(task_, position.geometry()).empty()) return {"unsupported", NAN};
    const Position start = split_puzzle(position, deadline);
    if (const std::string_view defect = defect_of(start, deadline); !defect.empty()) return {defect, NAN};
    const Stopwatch watch;
    if (rater_) {
      rater_->rate(start, deadline);
    } else {
      rate_explainer(start, deadline);
    }
    return {"rated", watch.seconds()};
  }

  std::string task_;
  Engine engine_ = Engine::kAutomatic;
  std::unique_ptr<Solver> solver_;
  std::optional<LevelRater> rater_;
  bool is_warm_ = false;
};

class Timer : public Worker {
 public:
  explicit Timer(const Plan& plan) : plan_(plan), repeats_(plan.root().whole_or("repeats", 3, 1, 1000)) {
    for (const Arm& arm : plan.arms()) contestants_.emplace_back(arm);
  }

  void work(const Task& task, Rows& rows) override {
    const std::size_t arms = contestants_.size();
    std::vector<std::vector<double>> times(arms);
    std::vector<std::string_view> statuses(arms);
    for (long repeat = 0; repeat < repeats_; ++repeat) {
      const Random random(plan_.definition().seed, task.puzzle * repeats_ + repeat);
      for (std::size_t turn = 0; turn < arms; ++turn) {
        const std::size_t arm = (turn + task.puzzle + repeat) % arms;
        if (task.positions[arm] == nullptr) continue;
        const auto [status, seconds] =
            contestants_[arm].time(renamed(*task.positions[arm], random), plan_.definition());
        rows.push_back({"laps", {task.puzzle, plan_.arms()[arm].name, repeat + 1, status, seconds}});
        times[arm].push_back(seconds);
        if (repeat == 0 || status == "refuted" || (status == "timeout" && statuses[arm] != "refuted"))
          statuses[arm] = status;
      }
    }
    for (std::size_t arm = 0; arm < arms; ++arm) {
      if (task.positions[arm] == nullptr) continue;
      rows.push_back({"outcomes", {task.puzzle, plan_.arms()[arm].name, statuses[arm], quantile(times[arm], 0.5)}});
    }
  }

 private:
  const Plan& plan_;
  long repeats_;
  std::vector<Contestant> contestants_;
};

class Benchmark : public Study {
 public:
  explicit Benchmark(const Plan& plan) : plan_(plan) {}

  LogWriter::Schema schema() const override {
    return {"",
            "CREATE TABLE laps(puzzle INTEGER, arm TEXT, lap INTEGER, status TEXT, seconds REAL, "
            "PRIMARY KEY(puzzle, arm, lap)) WITHOUT ROWID;"};
  }
  std::unique_ptr<Worker> worker() const override { return std::make_unique<Timer>(plan_); }

 private:
  const Plan& plan_;
};

}  // namespace

std::unique_ptr<Study> prepare_benchmark(Plan& plan) {
  require_arms(plan);
  return std::make_unique<Benchmark>(plan);
}

}  // namespace kempe::experiment
