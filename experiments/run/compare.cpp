#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/experiments/kinds/reporting.hpp"
#include "kempe/experiments/run/outputs.hpp"

namespace kempe::experiment {
namespace {

constexpr std::size_t kMostShown = 20;

void show_settings(Database& first, Database& second, Document& report) {
  Sheet sheet{{"", "First", "Second"}};
  const auto add = [&](const char* what, const std::string& sql) {
    const Value one = first.one(sql);
    const Value other = second.one(sql);
    sheet.rows.push_back({what, one, one == other && !one.is_null() ? "the same" : other});
  };
  for (const char* role : {"definition", "corpus", "rule file"}) {
    add(role,
        fmt::format("SELECT group_concat(name || ' ' || substr(sha256, 1, 8), ', ') FROM sources WHERE role = '{}'",
                    role));
  }
  add("time limit", "SELECT value FROM meta WHERE key = 'timeout'");
  add("commit", "SELECT group_concat(DISTINCT substr(git_commit, 1, 12) || substr(git_commit, 41)) FROM runs");
  add("Z3", "SELECT group_concat(DISTINCT z3) FROM runs");
  add("processor", "SELECT group_concat(DISTINCT processor) FROM runs");
  std::erase_if(sheet.rows, [](const Values& row) { return row[1].is_null() && row[2].is_null(); });
  report.table(std::move(sheet));
}

// Two rows are a pair if they are of the same arm, and of the same position at the same place in the corpus.
std::string pairs_query(Database& first) {
  std::string differs = "0";
  for (const std::string& column : first.columns("outcomes")) {
    if (column != "seconds") differs += fmt::format(" OR a.{0} IS NOT b.{0}", Database::quoted(column));
  }
  return fmt::format(
      "SELECT a.puzzle, a.status, b.status, {}, b.seconds / a.seconds FROM main.outcomes a JOIN other.outcomes b USING "
      "(puzzle, arm) WHERE arm = ?1 AND EXISTS (SELECT 1 FROM main.puzzles p JOIN other.puzzles q USING (puzzle, "
      "geometry, size) WHERE puzzle = a.puzzle AND p.position IS q.position) ORDER BY a.puzzle",
      differs);
}

void compare_arms(Database& first, Database& second, Comparison& comparison) {
  std::vector<std::string> arms = arm_names(first);
  for (const std::string& arm : arm_names(second)) {
    if (std::ranges::count(arms, arm) == 0) arms.push_back(arm);
  }
  comparison.arms.header = {"arm",  "first",    "second",    "paired",     "changed",        "gained",         "lost",
                            "gain", "gain_low", "gain_high", "time_ratio", "time_ratio_low", "time_ratio_high"};
  Sheet shown{
      {"Arm", "First", "Second", "Paired", "Changed", "Gained", "Lost", "Gain in points", "Time, second over first"}};
  Sheet changes{{"Arm", "Puzzle", "First", "Second"}};
  const std::string query = pairs_query(first);
  for (const std::string& arm : arms) {
    long paired = 0;
    long changed = 0;
    long gained = 0;
    long lost = 0;
    Mean logarithms;
    first.each(query, {arm}, [&](const Values& row) {
      ++paired;
      changed += row[3].whole();
      if (row[4].real() > 0) logarithms.add(std::log(row[4].real()));
      if (row[1] == row[2]) return;
      gained += row[2] == "solved" ? 1 : 0;
      lost += row[1] == "solved" ? 1 : 0;
      if (changes.rows.size() < kMostShown) changes.rows.push_back({arm, row[0], row[1], row[2]});
    });
    const long in_first = Tally(first, arm).puzzles();
    const long in_second = Tally(second, arm).puzzles();
    comparison.is_same &= changed == 0 && paired == in_first && paired == in_second;
    const Estimate gain = paired_gain(gained, lost, paired);
    const Estimate ratio = logarithms.estimate().exponential();
    Values row = {arm, in_first, in_second, paired, changed, gained, lost};
    shown.rows.push_back(row);
    shown.rows.back().insert(shown.rows.back().end(), {with_interval(gain.times(100), 2), with_interval(ratio, 2)});
    append(row, gain);
    append(row, ratio);
    comparison.arms.rows.push_back(std::move(row));
  }
  Document& report = comparison.report;
  report.heading("Outcomes");
  report.table(std::move(shown));
  if (changes.rows.empty()) return;
  report.heading("The first changes of status");
  report.table(std::move(changes));
}

// The tables that are findings too, though no outcome shows them.
void compare_findings(Database& first, Comparison& comparison) {
  const std::vector<std::pair<std::string, std::string>> findings = {{"firings", "*"},
                                                                     {"systems", "*"},
                                                                     {"checks", "*"},
                                                                     {"covers", "*"},
                                                                     {"parameters", "*"},
                                                                     {"mined", "arm, rule, text"},
                                                                     {"proofs", "arm, rule, parameters, verdict"}};
  Sheet sheet{{"Table", "Rows only in the first", "Rows only in the second"}};
  for (const auto& finding : findings) {
    if (first.columns(finding.first).empty()) continue;
    const auto only_in = [&](const char* one, const char* other) {
      return first.one(fmt::format("SELECT count(*) FROM (SELECT {1} FROM {2}.{0} EXCEPT SELECT {1} FROM {3}.{0})",
                                   finding.first, finding.second, one, other));
    };
    const Values row = {finding.first, only_in("main", "other"), only_in("other", "main")};
    if (row[1].whole() + row[2].whole() > 0) sheet.rows.push_back(row);
  }
  if (sheet.rows.empty()) return;
  comparison.is_same = false;
  comparison.report.heading("Other tables");
  comparison.report.table(std::move(sheet));
}

}  // namespace

Comparison compare(Database& first, Database& second) {
  const std::string kind = meta_value(first, "kind").text();
  if (const std::string other = meta_value(second, "kind").text(); other != kind) {
    throw InputError(
        fmt::format("only runs of one kind can be compared, and these are {} and {}", excerpt(kind), excerpt(other)));
  }
  first.query("ATTACH ? AS other", {std::filesystem::absolute(second.file()).string()});
  Comparison comparison{{fmt::format("{} against {}", first.file().string(), second.file().string())}};
  show_settings(first, second, comparison.report);
  compare_arms(first, second, comparison);
  compare_findings(first, comparison);
  first.script("DETACH other");
  comparison.report.say(comparison.is_same ? "The runs agree in everything but their times." : "The runs differ.");
  return comparison;
}

}  // namespace kempe::experiment
