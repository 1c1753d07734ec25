#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/experiments/kinds/reporting.hpp"

namespace kempe::experiment {
namespace {

constexpr const char* kSoundnessMethod =
    "Each arm solves each puzzle with its rules alone. Z3 checks every step of the solve from the premises that the "
    "step cites; a proof serves again for a step with the same constraints under other names. In a seeded choice of "
    "the positions where singles stall, it also checks every step that any rule of "
    "the arm has open; a step that stays open in several of them counts each time. A step is wrong if it contradicts a "
    "solution, whatever Z3 says. Rules written as text also go to the prover, which judges all positions at once.";

struct VerdictTotals {
  long proved = 0;
  long refuted = 0;
  long unknown = 0;
  long wrong = 0;

  long steps() const { return proved + refuted + unknown; }
  Values values() const { return {steps(), proved, refuted, unknown, wrong}; }
  void add(const VerdictTotals& other) {
    proved += other.proved;
    refuted += other.refuted;
    unknown += other.unknown;
    wrong += other.wrong;
  }
};

Values joined(Values first, const Values& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void show_checks(Database& log, Findings& findings) {
  std::map<std::pair<std::string, std::string>, VerdictTotals> counts;
  log.each("SELECT arm, rule, proved, refuted, unknown, wrong FROM checks", {}, [&](const Values& row) {
    counts[{row[0].text(), row[1].text()}].add({row[2].whole(), row[3].whole(), row[4].whole(), row[5].whole()});
  });
  findings.summary.header = {"arm", "rule", "steps", "proved", "refuted", "unknown", "wrong", "puzzles", "timeout"};
  Sheet arms{{"Arm", "Puzzles", "Timed out", "Rules that fire", "Steps", "Proved", "Refuted", "Unknown", "Wrong",
              "Puzzles with a failure"}};
  std::vector<Bar> bars;
  std::vector<std::string> order;
  std::map<std::string, VerdictTotals> by_rule;
  for (const Values& arm : log.query("SELECT arm, rule_names FROM arms ORDER BY number")) {
    const Tally tally(log, arm[0].text());
    const std::string names = arm[1].text();
    VerdictTotals total;
    long firing = 0;
    for (const std::string_view name : split(names, ",")) {
      const std::string rule(name);
      const VerdictTotals& own = counts[{arm[0].text(), rule}];
      if (!by_rule.contains(rule)) order.push_back(rule);
      by_rule[rule].add(own);
      total.add(own);
      firing += own.steps() > 0 ? 1 : 0;
      findings.summary.rows.push_back(
          joined(joined({arm[0], rule}, own.values()), {tally.puzzles(), tally["timeout"]}));
    }
    arms.rows.push_back(joined(joined({arm[0], tally.puzzles(), tally["timeout"], firing}, total.values()),
                               {percent(share_of(tally["refuted"], tally.puzzles()))}));
    bars.push_back({arm[0].text(), {static_cast<double>(total.proved), NAN, NAN}});
  }

  VerdictTotals all;
  Sheet rules{{"Rule", "Steps", "Proved", "Refuted", "Unknown", "Wrong"}};
  std::vector<std::string> silent;
  for (const std::string& rule : order) {
    all.add(by_rule[rule]);
    if (by_rule[rule].steps() == 0) silent.push_back(rule);
    if (by_rule[rule].steps() > 0) rules.rows.push_back(joined({rule}, by_rule[rule].values()));
  }
  // A step can be both refuted and wrong.
  findings.refuted += log.one("SELECT count(*) FROM failures WHERE verdict = 'refuted' OR wrong").whole();
  findings.undecided += all.unknown;
  Document& body = findings.body;
  body.heading("Steps");
  body.say(fmt::format("Of {} by {}, {} are proved, {} refuted and {} unknown. {} contradict a solution.",
                       counted(all.steps(), "step"), counted(std::ssize(rules.rows), "rule"), grouped(all.proved),
                       grouped(all.refuted), grouped(all.unknown), all.wrong == 0 ? "None" : grouped(all.wrong)));
  body.table(std::move(arms));
  body.picture("proved", "The steps that Z3 proved in each arm.", bar_plot("steps proved", bars, 0));
  body.heading("Steps by rule");
  if (!silent.empty())
    body.say(fmt::format("These rules made no step, so this run says nothing of them: {}.", join_words(silent)));
  body.table(std::move(rules));
}

void show_proofs(Database& log, Findings& findings) {
  Sheet all{
      {"arm", "size", "rule", "parameters", "verdict", "reason", "counterexample"},
      log.query("SELECT arm, size, rule, parameters, verdict, reason, counterexample FROM proofs ORDER BY proof")};
  if (all.rows.empty()) return;
  const std::vector<std::string> arms = arm_names(log);
  Sheet grid{{"Rule"}};
  grid.header.insert(grid.header.end(), arms.begin(), arms.end());
  std::map<std::string, long> verdicts;
  for (const Values& proof : all.rows) {
    const Value title = proof[2].text() + (proof[3].text().empty() ? "" : " for " + proof[3].text());
    auto row = std::ranges::find(grid.rows, title, [](const Values& values) { return values[0]; });
    if (row == grid.rows.end()) row = grid.rows.insert(row, joined({title}, Values(arms.size())));
    (*row)[1 + (std::ranges::find(arms, proof[0].text()) - arms.begin())] = proof[4];
    ++verdicts[proof[4].text()];
  }
  findings.refuted += verdicts["unsound"];
  findings.undecided += verdicts["unknown"];
  Document& body = findings.body;
  body.heading("The prover's verdicts");
  body.say(fmt::format(
      "Of {}, {} are sound, {} unsound, {} vacuous and {} unknown. A vacuous rule has no case in that geometry, and "
      "unknown is no verdict. proofs.csv has the reasons and any counterexamples.",
      counted(std::ssize(all.rows), "question"), verdicts["sound"], verdicts["unsound"], verdicts["vacuous"],
      verdicts["unknown"]));
  body.table(std::move(grid));
  findings.files.emplace_back("proofs.csv", csv_text(all));
}

// The first failure of each rule, or else each arm's commonest step beyond those of the basic rules.
void show_steps(Database& log, Document& body) {
  const std::vector<Values> failures = log.query(
      "SELECT geometry, position, step, rule, verdict, arm, puzzle, reason FROM (SELECT *, row_number() OVER "
      "(PARTITION BY rule ORDER BY puzzle, arm, rowid) AS place FROM failures) WHERE place = 1 ORDER BY rule LIMIT 10");
  body.heading(failures.empty() ? "Example steps" : "Failures");
  for (const Values& row : failures) {
    show_step(body,
              fmt::format("{} is {} in puzzle {} of the arm {}{}{}.", row[3].text(),
                          row[4] == "proved" ? "proved but wrong" : row[4].text(), row[6].whole(), row[5].text(),
                          row[7].text().empty() ? "" : ": ", row[7].text()),
              row);
  }
  if (!failures.empty()) return;
  std::vector<std::string> shown;
  for (const std::string& arm : arm_names(log)) {
    // A step of middling length makes the best picture.
    for (const Values& row :
         log.query("SELECT subject FROM examples WHERE arm = ? ORDER BY abs(length(step) - 600), subject", {arm})) {
      if (std::ranges::count(shown, row[0].text()) > 0) continue;
      show_example(body, log, arm, shown.emplace_back(row[0].text()),
                   fmt::format("A proved {} of the arm {}", row[0].text(), arm));
      break;
    }
  }
}

}  // namespace

Findings report_soundness(Database& log, const Definition& /*definition*/) {
  Findings findings{kSoundnessMethod};
  show_checks(log, findings);
  show_proofs(log, findings);
  show_steps(log, findings.body);
  return findings;
}

}  // namespace kempe::experiment
