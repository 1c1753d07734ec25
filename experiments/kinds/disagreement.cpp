// Two profiles or scales, each an arm, give every puzzle a value. A profile also logs its path.

#include <algorithm>

#include <fmt/format.h>

#include "kempe/core/words.hpp"
#include "kempe/experiments/kinds/closed_systems.hpp"
#include "kempe/experiments/kinds/measuring.hpp"
#include "kempe/experiments/kinds/scale_scorer.hpp"
#include "kempe/formats/puzzle_writer.hpp"

namespace kempe::experiment {
namespace {

struct DisagreementDesign {
  const Plan& plan;
  bool check = false;
  std::optional<ShapeNames> shapes;
  HumanModel model = shipped_human_model();
};

std::string conclusions_of(const Geometry& geometry, const Step& step) {
  return step.place.empty() ? removal_list(geometry, step.remove) : candidate_list(geometry, step.place);
}

class DisagreementWorker : public Worker {
 public:
  explicit DisagreementWorker(const DisagreementDesign& design)
      : plan_(design.plan),
        solvers_(solvers_of(plan_, design.check)),
        shapes_(design.shapes),
        scales_(plan_.definition(), design.model) {}

  void work(const Task& task, Rows& rows) override {
    for (std::size_t index = 0; index < plan_.arms().size(); ++index) {
      if (task.positions[index] == nullptr) continue;
      const Arm& arm = plan_.arms()[index];
      scales_.look_at(*task.positions[index]);
      const Stopwatch watch;
      ScaleScore score{scales_.defect()};
      Value optimal;
      if (score.status.empty() && arm.goal) {
        const Outcome outcome = solvers_[index]->solve(*task.positions[index], plan_.definition().deadline());
        score = log_path(task.puzzle, index, outcome, rows);
        optimal = outcome.path && outcome.path->optimal;
      } else if (score.status.empty()) {
        score = scales_.rate(arm.name);
      }
      rows.push_back(
          {"outcomes", {task.puzzle, arm.name, score.status, watch.seconds(), score.value, score.note, optimal}});
    }
  }

 private:
  // Of the largest closed system that the step cites.
  Value shape_of(const Geometry& geometry, const Step& step) {
    if (step.closed.empty()) return {};
    const Candidates& entry = largest_entry(step);
    const std::string name = shapes_ ? shapes_->name_of(geometry, entry).value_or("") : "";
    return name.empty() ? count_of(std::ssize(entry), "cell") : name;
  }

  static std::optional<double> price_of(const Arm& arm, const Step& step) {
    return arm.goal.value().cost(arm.rules, step.rule, step.size());
  }

  // The note is the rule of the dearest step.
  ScaleScore log_path(long puzzle, std::size_t index, const Outcome& outcome, Rows& rows) {
    const Arm& arm = plan_.arms()[index];
    const Arm& other = plan_.arms()[1 - index];
    const Geometry& geometry = outcome.start.geometry();
    double dearest = -1;
    Value note;
    bool has_own = false;
    for (std::size_t i = 0; i < outcome.steps.size(); ++i) {
      const Step& step = outcome.steps[i].step;
      const auto rule = std::ranges::find(arm.rules.rules, step.rule, &Rule::name);
      const double cost = price_of(arm, step).value();
      if (cost > dearest) note = (*rule)->level == Level::kSingles ? "singles" : step.rule;
      dearest = std::max(dearest, cost);
      if ((*rule)->level == Level::kSingles) continue;
      const bool is_own = other.goal && !price_of(other, step);
      Values row = {puzzle,
                    arm.name,
                    i + 1,
                    step.rule,
                    step.size(),
                    cost,
                    conclusions_of(geometry, step),
                    is_own,
                    shape_of(geometry, step)};
      if (is_own && !std::exchange(has_own, true)) {
        row.insert(row.end(), {geometry.name(), position_line(position_before(outcome, i)),
                               step_text(geometry, outcome.steps[i])});
      }
      rows.push_back({"steps", std::move(row)});
    }
    if (is_refuted(outcome)) return {"refuted"};
    if (outcome.status != Status::kSolved) return {status_name(outcome.status)};
    return {"rated", rounded(outcome.path.value().cost, 9), note};
  }

  const Plan& plan_;
  std::vector<std::unique_ptr<Solver>> solvers_;
  std::optional<ShapeNames> shapes_;
  ScaleScorer scales_;
};

class Disagreement : public Study {
 public:
  explicit Disagreement(DisagreementDesign design) : design_(std::move(design)) {}

  LogWriter::Schema schema() const override {
    return {", value REAL, note TEXT, optimal INTEGER",
            "CREATE TABLE steps(puzzle INTEGER, arm TEXT, number INTEGER, rule TEXT, size INTEGER, cost REAL, "
            "conclusions TEXT, is_own INTEGER, shape TEXT, geometry TEXT, position TEXT, step TEXT, "
            "PRIMARY KEY(puzzle, arm, number)) WITHOUT ROWID;"};
  }
  std::unique_ptr<Worker> worker() const override { return std::make_unique<DisagreementWorker>(design_); }

 private:
  DisagreementDesign design_;
};

}  // namespace

std::unique_ptr<Study> prepare_disagreement(Plan& plan) {
  const Setting& root = plan.root();
  const std::vector<Setting> names = root.at("between").list();
  if (names.size() != 2) throw root.at("between").fault("'between' must list two profiles or scales");
  root.whole_or("top", 0, 0, 1000);
  for (const Setting& name : names) {
    Arm arm{name.text(), {.file = name.file, .line = name.line}};
    if (std::ranges::count(scale_names(), arm.name) == 0) {
      const Profile profile = plan.profile(name);
      arm.rules = profile.rules;
      arm.goal = profile.goal;
    }
    plan.add_arm(std::move(arm));
  }
  DisagreementDesign design{plan, root.flag_or("check", false)};
  if (const Setting* catalogue = root.find("catalogue")) {
    const GeometryPtr geometry = plan.geometry_of(plan.arms().back());
    catalogue->blamed([&] { require_plain(*geometry, "the catalogue of closed systems"); });
    design.shapes.emplace(geometry, static_cast<int>(catalogue->whole(4, 2 * kMaxSize)));
  }
  return std::make_unique<Disagreement>(std::move(design));
}

}  // namespace kempe::experiment
