// Every scale, column and fit is an arm, and gives each puzzle a value. The report ranks them against one of them.

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "kempe/difficulty/human/fit.hpp"
#include "kempe/experiments/kinds/measuring.hpp"
#include "kempe/experiments/kinds/scale_scorer.hpp"
#include "kempe/experiments/kinds/scores.hpp"
#include "kempe/experiments/plan/puzzle_maker.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe::experiment {
namespace {

using Role = Scores::Role;

struct DifficultyDesign {
  const Plan& plan;
  Scores scores;
  HumanModel model = shipped_human_model();
  std::vector<std::size_t> fields;  // for each arm that is a column, where an entry has it
  std::optional<std::size_t> stratum_field;
  std::map<std::string, Profile> profiles;
};

class Scorer : public Worker {
 public:
  explicit Scorer(const DifficultyDesign& design) : design_(design), scales_(design.plan.definition(), design.model) {}

  void work(const Task& task, Rows& rows) override {
    if (task.positions.front() == nullptr) return;
    scales_.look_at(*task.positions.front());
    const std::string_view defect = scales_.defect();
    for (std::size_t arm = 0; arm < design_.scores.all.size(); ++arm) {
      const auto& [name, role] = design_.scores.all[arm];
      const Stopwatch watch;
      ScaleScore score{defect};
      if (role == Role::kFit) continue;
      if (role == Role::kScale && defect.empty()) score = scales_.rate(name.text());
      if (role == Role::kProfile && defect.empty()) score = scales_.rate(design_.profiles.at(name.text()));
      if (role == Role::kColumn) {
        const Value& value = task.fields[design_.fields[arm]];
        score = {value.is_null() ? "missing" : "given", value};
      }
      rows.push_back({"outcomes", {task.puzzle, name.text(), score.status, watch.seconds(), score.value, score.note}});
    }
    if (design_.stratum_field) {
      const Value& stratum = task.fields[*design_.stratum_field];
      if (!stratum.text().empty()) rows.push_back({"strata", {task.puzzle, stratum}});
    } else if (design_.scores.strata.text() == "level" && defect.empty()) {
      const ScaleScore level = scales_.rate("level");
      if (!level.value.is_null()) rows.push_back({"strata", {task.puzzle, level.note, level.value}});
    }
  }

 private:
  const DifficultyDesign& design_;
  ScaleScorer scales_;
};

class Scoring : public Study {
 public:
  explicit Scoring(DifficultyDesign design) : design_(std::move(design)) {
    const Setting& root = design_.plan.root();
    const auto folds = static_cast<int>(root.whole_or("folds", 5, 2, 100));
    if (root.find("fits") == nullptr) return;
    for (const Setting& fit : root.at("fits").table()) {
      FitOptions& options = fits_.emplace_back(
          FitOptions{.folds = folds, .seed = design_.plan.definition().seed, .labels = design_.scores.labels});
      for (const Setting& held : fit.table()) {
        HumanParameters trial;
        const double value = options.fixed[held.key] = held.number();
        held.blamed([&] { set_parameter(trial, held.key, value); });
      }
    }
  }

  LogWriter::Schema schema() const override {
    return {", value REAL, note TEXT",
            "CREATE TABLE strata(puzzle INTEGER PRIMARY KEY, stratum TEXT, rank INTEGER);"
            "CREATE TABLE parameters(arm TEXT, parameter TEXT, value REAL, is_fitted INTEGER, "
            "PRIMARY KEY(arm, parameter));"};
  }
  std::unique_ptr<Worker> worker() const override { return std::make_unique<Scorer>(design_); }
  long jobs() const override { return std::ssize(fits_); }

  Rows run_job(long job, int threads) const override {
    const Setting& name = design_.scores.all[design_.scores.all.size() - fits_.size() + job].name;
    Rows rows;
    std::vector<long> numbers;
    std::vector<TimedPuzzle> timed;
    for (const auto& [entry, position] : all_puzzles(design_.plan, 0)) {
      const double seconds = entry.fields[design_.fields.front()].real();
      const Position start = split_puzzle(position);
      const bool is_given = design_.scores.labels.empty() ? seconds > 0 : seconds >= 0;
      const std::string_view defect = !start.geometry().is_plain() ? "unsupported"
                                      : is_given                   ? defect_of(start, {})
                                                                   : "missing";
      if (!defect.empty()) {
        rows.push_back({"outcomes", {entry.number, name.text(), defect}});
        continue;
      }
      numbers.push_back(entry.number);
      timed.push_back({start, seconds, entry.line, 1, {{seconds}}});
    }
    FitOptions options = fits_[job];
    options.threads = threads;
    const HumanFit fit = name.blamed([&] { return fit_human(timed, options); });
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      rows.push_back({"outcomes", {numbers[i], name.text(), "rated", Value(), fit.held_out[i].seconds}});
    }
    for (const HumanParameter& parameter : human_parameters()) {
      rows.push_back({"parameters",
                      {name.text(), parameter.name, fit.model.parameters.*parameter.member,
                       std::ranges::count(fit.model.fitted, parameter.name)}});
    }
    return rows;
  }

 private:
  DifficultyDesign design_;
  std::vector<FitOptions> fits_;
};

}  // namespace

std::unique_ptr<Study> prepare_difficulty(Plan& plan) {
  DifficultyDesign design{plan, Scores(plan.root())};
  for (const auto& [name, role] : design.scores.all) {
    plan.add_arm({name.text(), {.file = name.file, .line = name.line}});
    if (role == Role::kProfile) design.profiles.emplace(name.text(), plan.profile(name));
    Corpus::Column column{name};
    if (design.fields.empty()) column.labels = design.scores.labels;
    design.fields.push_back(role == Role::kColumn ? plan.corpus().add_column(column) : 0);
  }
  const Setting& strata = design.scores.strata;
  if (strata.text() != "level" && strata.text() != "none")
    design.stratum_field = plan.corpus().add_column({strata, false});
  if (const Setting* model = plan.root().find("model")) {
    const std::string path = plan.definition().path_of(model->text());
    model->blamed([&] {
      plan.add_source({"model", model->text(), sha256_of_file(path)});
      std::ifstream file(path, std::ios::binary);
      design.model = read_human_model(file);
    });
  }
  return std::make_unique<Scoring>(std::move(design));
}

}  // namespace kempe::experiment
