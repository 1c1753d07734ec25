#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/difficulty/level.hpp"
#include "kempe/experiments/kinds/closed_systems.hpp"
#include "kempe/experiments/kinds/reporting.hpp"

namespace kempe::experiment {
namespace {

constexpr const char* kAblationMethod =
    "Each arm solves each puzzle with its rules alone, cheapest rule first, and never searches. A puzzle that times "
    "out or lacks a unique solution counts as not solved. Each arm is set against its baseline on the same puzzles. "
    "Shares have Wilson's 95% interval, and paired differences that of Agresti and Min.";

struct Figures {
  std::string arm;
  std::string baseline;  // empty for the first arm
  Tally tally;
  long gained = 0;
  long lost = 0;
  long steps = 0;
  long cut_short = 0;
  long open = 0;                                  // puzzles that the steps of the baseline do not finish
  std::map<std::pair<Level, Level>, long> moves;  // from the level before to the level after
  Mean er_drop;
  long er_lower = 0;

  Estimate solved() const { return share_of(tally["solved"], tally.puzzles()); }
  Estimate gain() const { return paired_gain(gained, lost, baseline.empty() ? 0 : tally.puzzles()); }
  // Of the puzzles that have both levels; `from` is the level before, if it matters.
  std::pair<long, long> lower_and_rated(std::optional<Level> from = std::nullopt) const {
    std::pair<long, long> counts;
    for (const auto& [move, count] : moves) {
      if (from && move.first != from) continue;
      counts.first += move.second < move.first ? count : 0;
      counts.second += count;
    }
    return counts;
  }
};

Figures figures_of(Database& log, const std::string& arm, const std::string& baseline) {
  Figures figures{arm, baseline, Tally(log, arm)};
  log.each(
      "SELECT a.status = 'solved', b.status = 'solved', a.steps, a.cut_short, a.status = 'stuck' OR a.status = "
      "'solved' AND a.extra_steps > 0, a.level_before, a.level_after, a.er_before - a.er_after FROM outcomes a LEFT "
      "JOIN outcomes b ON b.puzzle = a.puzzle AND b.arm = ? WHERE a.arm = ?",
      {baseline, arm}, [&](const Values& row) {
        if (!row[1].is_null() && row[0] != row[1]) ++(row[0].whole() > 0 ? figures.gained : figures.lost);
        figures.steps += row[2].whole();
        figures.cut_short += row[3].whole();
        if (baseline.empty() || row[4].whole() == 0) return;
        ++figures.open;
        const std::optional<Level> before = level_named(row[5].text());
        const std::optional<Level> after = level_named(row[6].text());
        if (before && after) ++figures.moves[{*before, *after}];
        if (!row[7].is_null()) figures.er_drop.add(row[7].real());
        figures.er_lower += row[7].real() > 0 ? 1 : 0;
      });
  return figures;
}

Sheet summary_of(const std::vector<Figures>& arms) {
  Sheet sheet{{"arm",      "puzzles",     "solved",   "share",   "share_low",   "share_high",
               "stuck",    "timeout",     "invalid",  "refuted", "cut_short",   "steps",
               "baseline", "gained",      "lost",     "gain",    "gain_low",    "gain_high",
               "to_rate",  "level_lower", "er_lower", "er_drop", "er_drop_low", "er_drop_high"}};
  for (const Figures& arm : arms) {
    Values& row = sheet.rows.emplace_back(Values{arm.arm, arm.tally.puzzles(), arm.tally["solved"]});
    append(row, arm.solved());
    row.insert(row.end(), {arm.tally["stuck"], arm.tally["timeout"], arm.tally.invalid(), arm.tally["refuted"],
                           arm.cut_short, arm.steps, arm.baseline, arm.gained, arm.lost});
    append(row, arm.gain());
    row.insert(row.end(), {arm.open, arm.moves.empty() ? Value() : arm.lower_and_rated().first,
                           arm.er_drop.count() == 0 ? Value() : arm.er_lower});
    append(row, arm.er_drop.estimate());
  }
  return sheet;
}

void show_solved(const std::vector<Figures>& arms, Document& body) {
  Sheet sheet{{"Arm", "Puzzles", "Solved", "Share", "Timed out", "Baseline", "Gained", "Lost", "Gain in points"}};
  std::vector<Bar> bars;
  std::string remarks;
  for (const Figures& arm : arms) {
    const bool is_first = arm.baseline.empty();
    sheet.rows.push_back({arm.arm, arm.tally.puzzles(), arm.tally["solved"], percent(arm.solved()),
                          arm.tally["timeout"], arm.baseline, is_first ? Value() : arm.gained,
                          is_first ? Value() : arm.lost, with_interval(arm.gain().times(100), 2)});
    bars.push_back({arm.arm, arm.solved().times(100)});
    const auto remark = [&](long count, std::string_view what) {
      if (count > 0) remarks += fmt::format("In {}, {} {}. ", arm.arm, what, counted(count, "puzzle"));
    };
    remark(arm.tally["refuted"], "a wrong step was made in");
    remark(arm.tally.invalid(), "there is no unique solution to");
    remark(arm.cut_short, "a bound cut a rule's search short in");
  }
  body.heading("Puzzles solved");
  body.table(std::move(sheet));
  if (!remarks.empty()) body.say(remarks);
  body.picture("solved", "The share of the puzzles that each arm solves.", bar_plot("% solved", bars, 1));
}

void show_drops(const std::vector<Figures>& arms, const Definition& definition, Document& body) {
  Sheet drops{{"Arm", "Puzzles", "With a level", "Level falls", "With an ER", "ER falls", "Mean drop in ER"}};
  Sheet levels{{"Arm", "Level before", "Puzzles", "Level falls", "Share", "Levels after"}};
  bool is_rated = false;
  for (const Figures& arm : arms) {
    if (arm.baseline.empty()) continue;
    const auto [lower, rated] = arm.lower_and_rated();
    is_rated |= rated + arm.er_drop.count() > 0;
    drops.rows.push_back(
        {arm.arm, arm.open, rated, lower, arm.er_drop.count(), arm.er_lower, with_interval(arm.er_drop.estimate(), 2)});
    std::map<Level, std::string> ends;
    for (const auto& [move, count] : arm.moves) {
      std::string& text = ends[move.first];
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", level_name(move.second), grouped(count));
    }
    for (const auto& [from, text] : ends) {
      const auto [fell, all] = arm.lower_and_rated(from);
      levels.rows.push_back({arm.arm, level_name(from), all, fell, percent(share_of(fell, all)), text});
    }
  }
  if (!is_rated) return;
  body.heading("Drop in level and rating");
  body.say(
      fmt::format("Each puzzle is rated, and so is the position after the arm's last step that its baseline lacks. "
                  "Puzzles that the arm solves with no such step are left out. The level is rated with the rules "
                  "\"{}\", and ER is Sudoku Explainer's rating.",
                  definition.root.text_or("level_rules", "all").text()));
  body.table(std::move(drops));
  if (!levels.rows.empty()) body.table(std::move(levels));
}

void show_firings(Database& log, const std::vector<Figures>& arms, Findings& findings) {
  constexpr std::size_t kMostExamples = 6;
  Sheet all{{"arm", "rule", "steps", "puzzles"}};
  Sheet shown{{"Arm", "Rule", "Steps", "Puzzles", "Share of the puzzles"}};
  std::vector<std::pair<std::string, std::string>> examples;  // rule and arm
  for (const Figures& arm : arms) {
    std::map<std::string, std::pair<long, long>> firings;
    log.each("SELECT rule, steps FROM firings WHERE arm = ?", {arm.arm}, [&](const Values& row) {
      auto& [steps, puzzles] = firings[row[0].text()];
      steps += row[1].whole();
      ++puzzles;
    });
    const auto rules_of = [&](const std::string& name) {
      return log.one("SELECT rule_names FROM arms WHERE arm = ?", {name}).text();
    };
    const std::string own = rules_of(arm.arm);
    const std::string inherited = ',' + rules_of(arm.baseline) + ',';
    std::string commonest;
    for (const std::string_view name : split(own, ",")) {
      const std::string rule(name);
      const auto [steps, puzzles] = firings[rule];
      all.rows.push_back({arm.arm, rule, steps, puzzles});
      if (steps == 0 || inherited.find(',' + rule + ',') != std::string::npos) continue;
      shown.rows.push_back({arm.arm, rule, steps, puzzles, percent(share_of(puzzles, arm.tally.puzzles()))});
      const bool is_new = std::ranges::count(examples, rule, &decltype(examples)::value_type::first) == 0;
      // The first arm's commonest rule would be a single, so it shows its dearest.
      if (is_new && (commonest.empty() || arm.baseline.empty() || steps > firings[commonest].first)) commonest = rule;
    }
    if (!commonest.empty()) examples.emplace_back(commonest, arm.arm);
  }
  Document& body = findings.body;
  body.heading("Firings");
  body.say(
      "These are the rules that fire in an arm and that its baseline lacks. firings.csv has every rule of every arm.");
  body.table(std::move(shown));
  findings.files.emplace_back("firings.csv", csv_text(all));
  if (examples.size() > 1 && examples.front().second == arms.front().arm) examples.erase(examples.begin());
  examples.resize(std::min(examples.size(), kMostExamples));
  if (!examples.empty()) body.heading("Example steps");
  for (const auto& [rule, arm] : examples)
    show_example(body, log, arm, rule, fmt::format("The first {} of the arm {}", rule, arm));
}

}  // namespace

Findings report_ablation(Database& log, const Definition& definition) {
  std::vector<Figures> arms;
  Findings findings{kAblationMethod};
  for (const Setting& arm : definition.arms) {
    arms.push_back(figures_of(log, arm.key, arms.empty() ? "" : arm.text_or("baseline", arms.front().arm).text()));
    findings.refuted += arms.back().tally["refuted"];
  }
  findings.summary = summary_of(arms);
  show_solved(arms, findings.body);
  show_drops(arms, definition, findings.body);
  report_closed_systems(log, findings);
  show_firings(log, arms, findings);
  return findings;
}

}  // namespace kempe::experiment
