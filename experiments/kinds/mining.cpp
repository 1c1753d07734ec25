// An arm's rules are the known ones. The outcomes say where they stall, and one job for each arm runs the miner.

#include <algorithm>

#include <fmt/format.h>

#include "kempe/core/words.hpp"
#include "kempe/experiments/kinds/measuring.hpp"
#include "kempe/experiments/kinds/reporting.hpp"
#include "kempe/experiments/plan/puzzle_maker.hpp"
#include "kempe/research/mining/miner.hpp"

namespace kempe::experiment {
namespace {

constexpr const char* kMiningMethod =
    "Each arm solves the puzzles with its rules alone. Half of the stalled positions, or 200 at most, are searched for "
    "small sets of truths that remove a candidate. Each shape of argument becomes a rule, which is kept only if Z3 "
    "proves it sound for every position of the geometry. Its yield is the share of the other stalled positions, which "
    "the miner never saw, that it advances; the interval is Wilson's. Yields overlap.";

class StallFinder : public Worker {
 public:
  explicit StallFinder(const Plan& plan) : plan_(plan), solvers_(solvers_of(plan, false)) {}

  void work(const Task& task, Rows& rows) override {
    for (std::size_t arm = 0; arm < solvers_.size(); ++arm) {
      if (task.positions[arm] == nullptr) continue;
      const Stopwatch watch;
      const Status status = solvers_[arm]->solve(*task.positions[arm], plan_.definition().deadline()).status;
      rows.push_back({"outcomes", {task.puzzle, plan_.arms()[arm].name, status_name(status), watch.seconds()}});
    }
  }

 private:
  const Plan& plan_;
  std::vector<std::unique_ptr<Solver>> solvers_;
};

class Mining : public Study {
 public:
  explicit Mining(const Plan& plan) : plan_(plan) {
    options_.max_truths = static_cast<int>(plan.root().whole_or("max_truths", options_.max_truths, 1, 8));
    options_.max_rules = static_cast<int>(plan.root().whole_or("max_rules", options_.max_rules, 1, 10'000));
    options_.assume_unique = plan.root().flag_or("assume_unique", false);
    options_.timeout = plan.definition().timeout;
  }

  LogWriter::Schema schema() const override {
    return {
        "",
        "CREATE TABLE mines(arm TEXT PRIMARY KEY, mined INTEGER, held_out INTEGER, skipped INTEGER, shapes INTEGER, "
        "unproved INTEGER, left_over INTEGER);"
        "CREATE TABLE mined(arm TEXT, rule TEXT, truths INTEGER, assumes_unique INTEGER, seen INTEGER, "
        "fires INTEGER, known TEXT, text TEXT, picture TEXT, PRIMARY KEY(arm, rule));"};
  }
  std::unique_ptr<Worker> worker() const override { return std::make_unique<StallFinder>(plan_); }
  long jobs() const override { return std::ssize(plan_.arms()); }

  Rows run_job(long job, int threads) const override {
    const Arm& arm = plan_.arms()[job];
    std::vector<Position> puzzles;
    for (auto& [entry, position] : all_puzzles(plan_, job)) {
      if (!puzzles.empty() && !position.geometry().has_same_houses(puzzles.front().geometry())) {
        throw plan_.root().at("corpus").fault(
            fmt::format("mining needs one geometry, but the puzzle on line {} differs from the first", entry.line));
      }
      puzzles.push_back(std::move(position));
    }
    MineOptions options = options_;
    options.known = arm.rules;
    options.threads = threads;
    const Mined mined = mine(puzzles, options);
    Rows rows = {
        {"mines",
         {arm.name, mined.mined, mined.held_out, mined.skipped, mined.shapes, mined.unproved, mined.left_over}}};
    for (const MinedRule& rule : mined.rules) {
      rows.push_back({"mined",
                      {arm.name, rule.name, rule.truths, rule.assumes_unique, rule.seen, rule.fires,
                       join_words(rule.known), rule.text, rule.picture}});
    }
    return rows;
  }

 private:
  const Plan& plan_;
  MineOptions options_;
};

// `prefix` keeps the files of several arms apart.
void show_rules(Database& log, const std::string& arm, long held_out, const std::string& prefix, Findings& findings) {
  const std::vector<Values> rules = log.query(
      "SELECT rule, truths, seen, fires, known, text, picture FROM mined WHERE arm = ? ORDER BY rowid", {arm});
  if (rules.empty()) return;
  Sheet sheet{{"Rule", "Truths", "Sightings", "Advances", "Yield", "Known cases"}};
  std::vector<Bar> bars;
  for (const Values& rule : rules) {
    const Estimate yield = share_of(rule[3].whole(), held_out);
    sheet.rows.push_back({rule[0], rule[1], rule[2], rule[3], percent(yield), rule[4]});
    bars.push_back({rule[0].text(), yield.times(100)});
    Values& row = findings.summary.rows.emplace_back(Values{arm, rule[0], rule[1], rule[2], rule[3], held_out});
    append(row, yield);
    row.push_back(rule[4]);
    findings.files.emplace_back(prefix + rule[0].text() + ".rule", rule[5].text());
  }
  Document& body = findings.body;
  body.heading("Rules beyond " + arm);
  body.table(std::move(sheet));
  body.picture(prefix + "yield", "The yield of each rule.", bar_plot("% of the held-out positions", bars, 1));
  for (const Values& rule : rules) {
    body.code(rule[5].text());
    body.picture(prefix + rule[0].text(), "A sighting of " + rule[0].text() + '.', rule[6].text());
  }
}

}  // namespace

std::unique_ptr<Study> prepare_mining(Plan& plan) {
  require_arms(plan);
  return std::make_unique<Mining>(plan);
}

Findings report_mining(Database& log, const Definition& definition) {
  Findings findings{kMiningMethod};
  findings.summary.header = {"arm",      "rule",  "truths",    "seen",       "fires",
                             "held_out", "yield", "yield_low", "yield_high", "known"};
  Sheet sheet{
      {"Arm", "Puzzles", "Timed out", "Mined", "Held out", "Shapes", "Not proved", "Beyond max_rules", "Rules kept"}};
  const std::vector<Values> mines = log.query(
      "SELECT arm, number, mined, held_out, shapes, unproved, left_over, (SELECT count(*) FROM mined m WHERE m.arm = "
      "arms.arm) FROM arms LEFT JOIN mines USING (arm) ORDER BY number");
  for (const Values& mine : mines) {
    const Tally tally(log, mine[0].text());
    Values& row = sheet.rows.emplace_back(Values{mine[0], tally.puzzles(), tally["timeout"]});
    row.insert(row.end(), mine.begin() + 2, mine.end());
  }
  findings.body.heading("What was mined");
  findings.body.table(std::move(sheet));
  for (const Values& mine : mines) {
    const std::string prefix = definition.arms.size() == 1 ? "" : fmt::format("arm-{}/", mine[1].whole());
    show_rules(log, mine[0].text(), mine[3].whole(), prefix, findings);
  }
  return findings;
}

}  // namespace kempe::experiment
