// Each arm solves each puzzle, and every line of its steps that states an impossible pattern is looked up in the
// catalogue, whichever rule found it. The first arm is the baseline.

#include <algorithm>

#include <fmt/format.h>

#include "kempe/experiments/kinds/impossible_panels.hpp"
#include "kempe/experiments/kinds/measuring.hpp"
#include "kempe/experiments/kinds/reporting.hpp"
#include "kempe/research/analysis/impossible_entries.hpp"

namespace kempe::experiment {
namespace {

constexpr const char* kUsesMethod =
    "Each arm solves the puzzles with its rules alone. A step uses an entry of the catalogue if a line of its argument "
    "states that pattern, whichever rule found it. A puzzle is freed if the last arm solves it and the first does not. "
    "The entries of the last arm are ranked by the freed puzzles that use them, and then by all that do. A solve takes "
    "the first step that it finds, so another entry might often have served.";

class PatternUses : public Worker {
 public:
  PatternUses(const Plan& plan, bool check) : plan_(plan), solvers_(solvers_of(plan, check)) {}

  void work(const Task& task, Rows& rows) override {
    for (std::size_t arm = 0; arm < solvers_.size(); ++arm) {
      if (task.positions[arm] == nullptr) continue;
      const std::string& name = plan_.arms()[arm].name;
      if (!task.positions[arm]->geometry().is_plain()) {  // the catalogue has no names there
        rows.push_back({"outcomes", {task.puzzle, name, "unsupported"}});
        continue;
      }
      const Stopwatch watch;
      const Outcome outcome = solvers_[arm]->solve(*task.positions[arm], plan_.definition().deadline());
      rows.push_back(
          {"outcomes",
           {task.puzzle, name, is_refuted(outcome) ? "refuted" : status_name(outcome.status), watch.seconds()}});
      for (std::size_t step = 0; step < outcome.steps.size(); ++step) log_uses(task.puzzle, name, outcome, step, rows);
    }
  }

 private:
  void log_uses(long puzzle, const std::string& arm, const Outcome& outcome, std::size_t index, Rows& rows) {
    const Geometry& geometry = outcome.start.geometry();
    const CheckedStep& checked = outcome.steps[index];
    long number = 0;
    for (const ArgumentLine& line : checked.step.argument) {
      ++number;
      const std::optional<StatedPattern> stated = stated_pattern(geometry, checked.step, line);
      if (!stated) continue;
      const ImpossibleNamer& namer =
          namers_.try_emplace({geometry.name(), geometry.size()}, outcome.start.shared_geometry()).first->second;
      const ImpossibleEntry entry = namer.entry_of(stated->cells, stated->digits);
      rows.push_back({"uses",
                      {puzzle, arm, index + 1, number, checked.step.rule, line.then.size(), entry.name, entry.digits,
                       entry.cells.size(), entry.bands, entry.depth, logged_cells(geometry, entry.cells),
                       geometry.name(), geometry.size()}});
      if (examples_.wants(arm, entry.name, puzzle)) {
        examples_.offer(arm, entry.name, puzzle, position_before(outcome, index), checked, rows);
      }
    }
  }

  const Plan& plan_;
  std::vector<std::unique_ptr<Solver>> solvers_;
  std::map<std::pair<std::string, int>, ImpossibleNamer> namers_;
  Examples examples_;
};

class UsesStudy : public Study {
 public:
  explicit UsesStudy(const Plan& plan) : plan_(plan), check_(plan.root().flag_or("check", false)) {}

  LogWriter::Schema schema() const override {
    return {"",
            "CREATE TABLE uses(puzzle INTEGER, arm TEXT, step INTEGER, line INTEGER, rule TEXT, escapes INTEGER, "
            "entry TEXT, digits INTEGER, size INTEGER, bands INTEGER, depth INTEGER, cells TEXT, geometry TEXT, "
            "grid INTEGER, PRIMARY KEY(puzzle, arm, step, line)) WITHOUT ROWID;"};
  }
  std::unique_ptr<Worker> worker() const override { return std::make_unique<PatternUses>(plan_, check_); }

 private:
  const Plan& plan_;
  bool check_;
};

// The uses of the arm ?2, each with whether the arm ?1 left its puzzle unsolved.
constexpr const char* kJudgedUses =
    "WITH judged AS (SELECT uses.*, own.status = 'solved' AND base.status = 'stuck' AS freed FROM uses JOIN outcomes "
    "own "
    "USING (puzzle, arm) JOIN outcomes base ON base.puzzle = uses.puzzle AND base.arm = ?1 WHERE uses.arm = ?2) ";
constexpr const char* kUseCounts =
    "count(DISTINCT CASE WHEN freed THEN puzzle END) AS frees, count(DISTINCT puzzle) AS puzzles, count(*) AS lines";

void show_ranking(Database& log, const std::string& first, const std::string& last, Findings& findings) {
  constexpr std::size_t kMostRanked = 18;
  constexpr std::size_t kMostExamples = 3;
  const std::vector<Values> ranked = log.query(
      fmt::format(
          "{} SELECT entry, bands, depth, {}, round(avg(escapes), 1), cells, geometry, grid, digits FROM judged "
          "GROUP BY geometry, grid, entry ORDER BY frees DESC, puzzles DESC, lines DESC, size, entry, geometry",
          kJudgedUses, kUseCounts),
      {first, last});
  Sheet all{{"entry", "bands", "depth", "freed", "puzzles", "lines", "escapes", "cells"}};
  Sheet top{{"Entry", "Bands", "Depth", "Freed", "Puzzles", "Lines", "Mean escapes"}};
  std::vector<Values> panels;
  for (const Values& row : ranked) {
    all.rows.emplace_back(row.begin(), row.begin() + std::ssize(all.header));
    if (top.rows.size() == kMostRanked) continue;
    top.rows.emplace_back(row.begin(), row.begin() + std::ssize(top.header));
    panels.push_back({row[8], row[9], row[10], row[7], fmt::format("{} frees {}", row[0].text(), row[3].whole())});
  }
  findings.files.emplace_back("ranking.csv", csv_text(all));
  Document& body = findings.body;
  body.heading("The entries that matter");
  body.say(fmt::format("The arm {} uses {} of the catalogue's entries. ranking.csv has them all.", last,
                       grouped(std::ssize(ranked))));
  if (ranked.empty()) return;
  body.table(std::move(top));
  body.picture("ranking", "The first of the ranking.", pattern_sheet(panels));
  body.heading("By size");
  body.table({{"Digits", "Cells", "Bands", "Entries", "Freed", "Puzzles", "Lines"},
              log.query(fmt::format("{} SELECT digits, size, bands, count(DISTINCT entry), {} FROM judged GROUP BY "
                                    "digits, size, bands ORDER BY digits, size, bands",
                                    kJudgedUses, kUseCounts),
                        {first, last})});
  body.heading("Examples");
  for (std::size_t i = 0; i < std::min(kMostExamples, ranked.size()); ++i) {
    show_example(body, log, last, ranked[i][0].text(), "The entry " + ranked[i][0].text());
  }
}

}  // namespace

std::unique_ptr<Study> prepare_impossible_uses(Plan& plan) {
  require_arms(plan);
  return std::make_unique<UsesStudy>(plan);
}

Findings report_impossible_uses(Database& log, const Definition& /*definition*/) {
  Findings findings{kUsesMethod};
  findings.summary.header = {"arm",        "puzzles", "solved",  "share",  "share_low",
                             "share_high", "timeout", "refuted", "entries"};
  Sheet sheet{{"Arm", "Puzzles", "Solved", "Share", "Timed out", "Refuted", "Entries used"}};
  const std::vector<std::string> arms = arm_names(log);
  for (const std::string& arm : arms) {
    const Tally tally(log, arm);
    const Estimate share = share_of(tally["solved"], tally.puzzles());
    const Value entries = log.one("SELECT count(DISTINCT entry) FROM uses WHERE arm = ?", {arm});
    sheet.rows.push_back(
        {arm, tally.puzzles(), tally["solved"], percent(share), tally["timeout"], tally["refuted"], entries});
    Values& row = findings.summary.rows.emplace_back(Values{arm, tally.puzzles(), tally["solved"]});
    append(row, share);
    row.insert(row.end(), {tally["timeout"], tally["refuted"], entries});
    findings.refuted += tally["refuted"];
  }
  findings.body.heading("What the arms solve");
  findings.body.table(std::move(sheet));
  show_ranking(log, arms.front(), arms.back(), findings);
  return findings;
}

}  // namespace kempe::experiment
