// Each arm solves each puzzle with its rules alone, and is set against its baseline: an earlier arm, by default the
// first. The steps that the baseline could not have made are the arm's extra steps.

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "kempe/difficulty/explainer.hpp"
#include "kempe/difficulty/level.hpp"
#include "kempe/difficulty/scale_support.hpp"
#include "kempe/experiments/kinds/closed_systems.hpp"
#include "kempe/experiments/kinds/measuring.hpp"

namespace kempe::experiment {
namespace {

struct AblationDesign {
  const Plan& plan;
  std::vector<std::size_t> baselines;  // the first arm is its own
  bool check = false;
  bool rates_level = false;
  bool rates_explainer = false;
  RuleSet level_rules;
  std::optional<ShapeNames> shapes;
};

// Either is NULL if it was not asked for, does not support the puzzle, or ran out of time.
struct Rating {
  Value level;
  Value er;
};

class AblationWorker : public Worker {
 public:
  explicit AblationWorker(const AblationDesign& design)
      : design_(design), rater_(design.level_rules), shapes_(design.shapes) {
    for (const Arm& arm : design.plan.arms()) solvers_.emplace_back(arm, design.check);
  }

  void work(const Task& task, Rows& rows) override {
    ratings_.clear();
    solved_.assign(solvers_.size(), false);
    for (std::size_t arm = 0; arm < solvers_.size(); ++arm) {
      if (task.positions[arm] != nullptr) run_arm(task.puzzle, arm, *task.positions[arm], rows);
    }
  }

 private:
  void run_arm(long puzzle, std::size_t index, const Position& position, Rows& rows) {
    const Arm& arm = design_.plan.arms()[index];
    const Stopwatch watch;
    const Outcome outcome = solvers_[index].solve(position, design_.plan.definition().deadline());
    const double seconds = watch.seconds();
    const std::string_view status = status_of(arm, outcome);
    solved_[index] = status == "solved";

    const std::size_t baseline = design_.baselines[index];
    std::vector<std::size_t> extra;
    std::map<std::string_view, long> firings;
    for (std::size_t i = 0; i < outcome.steps.size(); ++i) {
      const CheckedStep& step = outcome.steps[i];
      if (baseline != index && !solvers_[baseline].allows(step.step)) extra.push_back(i);
      if (++firings[step.step.rule] == 1 && examples_.wants(arm.name, step.step.rule, puzzle)) {
        examples_.offer(arm.name, step.step.rule, puzzle, position_before(outcome, i), step, rows);
      }
    }
    for (const auto& [rule, steps] : firings) rows.push_back({"firings", {puzzle, arm.name, rule, steps}});
    for (const std::size_t i : extra) {
      const bool decides = solved_[index] && !solved_[baseline] && i == extra.back();
      if (!outcome.steps[i].step.closed.empty()) rows.push_back(system_row(puzzle, arm, outcome, i, decides));
    }

    Rating before;
    Rating after;
    if (baseline != index && (status == "stuck" || (status == "solved" && !extra.empty()))) {
      before = rate(outcome.start);
      after = extra.empty() ? before : rate(position_before(outcome, extra.back() + 1));
    }
    rows.push_back({"outcomes",
                    {puzzle, arm.name, status, seconds, outcome.steps.size(), extra.size(),
                     std::ranges::count(outcome.end.filling(), kBlank), !outcome.cut_short.empty(), before.level,
                     after.level, before.er, after.er}});
  }

  // A rule written as text may be unsound, so even without the checker its result must still have a solution.
  std::string_view status_of(const Arm& arm, const Outcome& outcome) const {
    if (is_refuted(outcome)) return "refuted";
    if (arm.rules.written->empty() || (outcome.status != Status::kSolved && outcome.status != Status::kStuck)) {
      return status_name(outcome.status);
    }
    try {
      return defect_of(outcome.end, design_.plan.definition().deadline()).empty() ? status_name(outcome.status)
                                                                                  : "refuted";
    } catch (const TimedOut&) {
      return status_name(Status::kTimeout);
    }
  }

  Row system_row(long puzzle, const Arm& arm, const Outcome& outcome, std::size_t index, bool decides) {
    const Step& step = outcome.steps[index].step;
    const Candidates& entry = largest_entry(step);
    const Value shape = shapes_ ? Value(shapes_->name_of(outcome.start.geometry(), entry)) : Value();
    return {"systems", {puzzle, arm.name, index + 1, step.rule, entry.size(), digits_of(entry).size(), shape, decides}};
  }

  // Arms often end in the same position, and all start in one.
  Rating rate(const Position& position) {
    const auto known = std::ranges::find(ratings_, position, &std::pair<Position, Rating>::first);
    if (known != ratings_.end()) return known->second;
    Rating rating;
    const Definition& definition = design_.plan.definition();
    try {
      if (design_.rates_level) rating.level = level_name(rater_.rate(position, definition.deadline()));
      if (design_.rates_explainer && scale_refusal("explainer", position.geometry()).empty()) {
        rating.er = rate_explainer(position, definition.deadline()).er / 10.0;
      }
    } catch (const TimedOut&) {
      // The report counts the ratings that are missing.
    }
    return ratings_.emplace_back(position, rating).second;
  }

  const AblationDesign& design_;
  std::vector<ArmSolver> solvers_;
  LevelRater rater_;
  std::optional<ShapeNames> shapes_;
  Examples examples_;
  std::vector<std::pair<Position, Rating>> ratings_;  // of this puzzle
  std::vector<bool> solved_;
};

class Ablation : public Study {
 public:
  explicit Ablation(AblationDesign design) : design_(std::move(design)) {}

  LogWriter::Schema schema() const override {
    return {
        ", steps INTEGER, extra_steps INTEGER, open_cells INTEGER, cut_short INTEGER, level_before TEXT, "
        "level_after TEXT, er_before REAL, er_after REAL",
        "CREATE TABLE firings(puzzle INTEGER, arm TEXT, rule TEXT, steps INTEGER, PRIMARY KEY(puzzle, arm, rule)) "
        "WITHOUT ROWID;"
        "CREATE TABLE systems(puzzle INTEGER, arm TEXT, step INTEGER, rule TEXT, cells INTEGER, digits INTEGER, "
        "shape TEXT, decides INTEGER, PRIMARY KEY(puzzle, arm, step)) WITHOUT ROWID;"
        "CREATE TABLE shapes(shape TEXT UNIQUE, cells INTEGER, geometry TEXT, filling TEXT, witness TEXT);"};
  }
  std::unique_ptr<Worker> worker() const override { return std::make_unique<AblationWorker>(design_); }
  long jobs() const override { return design_.shapes ? 1 : 0; }
  Rows run_job(long /*job*/, int /*threads*/) const override { return design_.shapes.value().catalogue(); }

 private:
  AblationDesign design_;
};

}  // namespace

std::unique_ptr<Study> prepare_ablation(Plan& plan) {
  require_arms(plan);
  const Setting& root = plan.root();
  AblationDesign design{
      .plan = plan, .check = root.flag_or("check", false), .level_rules = rules_in(root.text_or("level_rules", "all"))};
  for (const Setting& rating : root.list_or("ratings", {"level", "explainer"})) {
    (rating.one_of({"level", "explainer"}) == "level" ? design.rates_level : design.rates_explainer) = true;
  }
  Words earlier;
  for (const Arm& arm : plan.arms()) {
    const Setting* baseline = arm.settings.find("baseline");
    if (baseline != nullptr && earlier.empty())
      throw baseline->fault("a baseline is an earlier arm, and this is the first");
    design.baselines.push_back(
        baseline == nullptr ? 0 : std::ranges::find(earlier, baseline->one_of(earlier)) - earlier.begin());
    earlier.push_back(arm.name);
  }
  if (const Setting* catalogue = root.find("catalogue")) {
    const GeometryPtr geometry = plan.geometry_of(plan.arms().back());
    catalogue->blamed([&] { require_plain(*geometry, "the catalogue of closed systems"); });
    design.shapes.emplace(geometry, static_cast<int>(catalogue->whole(4, 2 * kMaxSize)));
  }
  return std::make_unique<Ablation>(std::move(design));
}

}  // namespace kempe::experiment
