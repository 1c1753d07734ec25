// An arm's rules are the known ones. The outcomes say where they stall, and one job for each arm runs the miner.

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/words.hpp"
#include "kempe/experiments/kinds/measuring.hpp"
#include "kempe/experiments/kinds/reporting.hpp"
#include "kempe/experiments/plan/puzzle_maker.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/research/mining/miner.hpp"

namespace kempe::experiment {
namespace {

constexpr const char* kMiningMethod =
    "Each arm solves the puzzles with its rules alone. Half of the stalled positions, or 200 at most, are searched for "
    "small sets of truths that remove a candidate, or with max_units for regular patterns. Each shape becomes a rule, "
    "which is kept only if the prover finds it sound for every position of the geometry. Its yield is the share of the "
    "other stalled positions, which "
    "the miner never saw, that it advances; the interval is Wilson's. Yields overlap.";

constexpr const char* kJudgedTables =
    "CREATE TABLE passed_over(arm TEXT PRIMARY KEY, rare INTEGER, explained INTEGER);"
    "CREATE TABLE judged(arm TEXT, rule TEXT, units INTEGER, is_new INTEGER, removals INTEGER, given INTEGER, "
    "given_by_larger INTEGER, undecided INTEGER, witnesses TEXT, puzzles INTEGER, freed INTEGER, "
    "truths_without INTEGER, truths_with INTEGER, shorter INTEGER, longer INTEGER, PRIMARY KEY(arm, rule));";
constexpr const char* kAllNewRules = "all new rules";

// Only such a definition has those tables, so the logs of others can be resumed by any release.
bool asks_for_judgement(const Setting& root) {
  return root.find("max_units") != nullptr || root.find("worth") != nullptr;
}

Values judged_row(const std::string& arm, const MinedRule& rule) {
  const Novelty& novelty = rule.novelty;
  std::vector<std::string> witnesses;
  witnesses.reserve(novelty.witnesses.size());
  for (const auto& [position, victim, truths] : novelty.witnesses) {
    witnesses.push_back(fmt::format("{} in {}", candidate_name(position.geometry(), victim), position_line(position)));
  }
  Values row = {arm,
                rule.name,
                rule.units,
                novelty.is_new,
                novelty.judged,
                novelty.given,
                novelty.given_by_larger,
                novelty.undecided,
                fmt::format("{}", fmt::join(witnesses, "\n"))};
  const Worth worth = rule.worth.value_or(Worth());
  for (const long each :
       {worth.puzzles, worth.freed, worth.truths_without, worth.truths_with, worth.shorter, worth.longer}) {
    row.push_back(rule.worth ? Value(each) : Value());
  }
  return row;
}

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
    options_.max_rules = number_at("max_rules", 1, 10'000);
    options_.max_units = number_at("max_units", 1, 24);
    options_.worth = asks_for_judgement(plan.root()) ? number_at("worth", 0, 1'000'000) : 0;
    if (options_.max_units && plan.root().find("max_truths") != nullptr) {
      throw plan.root()
          .at("max_units")
          .fault("max_truths and max_units choose between two miners, so give one of them");
    }
    options_.assume_unique = plan.root().flag_or("assume_unique", false);
    options_.timeout = plan.definition().timeout;
  }

  LogWriter::Schema schema() const override {
    std::string tables =
        "CREATE TABLE mines(arm TEXT PRIMARY KEY, mined INTEGER, held_out INTEGER, skipped INTEGER, shapes INTEGER, "
        "unproved INTEGER, left_over INTEGER);"
        "CREATE TABLE mined(arm TEXT, rule TEXT, truths INTEGER, assumes_unique INTEGER, seen INTEGER, "
        "fires INTEGER, known TEXT, text TEXT, picture TEXT, PRIMARY KEY(arm, rule));";
    return {"", asks_for_judgement(plan_.root()) ? tables + kJudgedTables : tables};
  }
  std::unique_ptr<Worker> worker() const override { return std::make_unique<StallFinder>(plan_); }
  long jobs() const override { return std::ssize(plan_.arms()); }

  Rows run_job(long job, int threads) const override {
    const Arm& arm = plan_.arms()[job];
    std::vector<Position> puzzles;
    for (auto& [entry, position] : all_puzzles(plan_, job)) {
      plan_.root().blamed([&own = position] { require_plain(own.geometry(), "mining"); });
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
      if (asks_for_judgement(plan_.root())) rows.push_back({"judged", judged_row(arm.name, rule)});
    }
    if (asks_for_judgement(plan_.root())) rows.push_back({"passed_over", {arm.name, mined.rare, mined.explained}});
    if (mined.together) {
      const MinedRule all{.name = kAllNewRules, .novelty = {.is_new = true}, .worth = mined.together};
      rows.push_back({"judged", judged_row(arm.name, all)});
    }
    return rows;
  }

 private:
  std::optional<int> number_at(const char* key, long low, long high) const {
    const long number = plan_.root().whole_or(key, -1, low, high);
    return number < 0 ? std::nullopt : std::optional(static_cast<int>(number));
  }

  const Plan& plan_;
  MineOptions options_;
};

void show_judgement(Database& log, const std::string& arm, Document& body) {
  body.say(
      "A rule is new if no built-in rules give its bare pattern, step after step, and if in most of a sample of its "
      "removals no built-in pattern or chain makes the same. Worth is measured on held-out puzzles: how many need no "
      "net "
      "any more, and the truths of their short paths without the rule and with it. The search for those is no proof, "
      "so a "
      "path can also grow.");
  Sheet sheet{{"Rule", "New", "Removals judged", "Given", "By larger steps", "Undecided", "Puzzles", "Freed of nets",
               "Truths without", "Truths with", "Shorter", "Longer"}};
  sheet.rows = log.query(
      "SELECT rule, iif(is_new, 'yes', 'no'), removals, given, given_by_larger, undecided, puzzles, freed, "
      "truths_without, "
      "truths_with, shorter, longer FROM judged WHERE arm = ? ORDER BY rowid",
      {arm});
  body.table(std::move(sheet));
  for (const Values& row :
       log.query("SELECT rule, witnesses FROM judged WHERE arm = ? AND witnesses != '' ORDER BY rowid", {arm})) {
    body.say(fmt::format("No built-in pattern or chain, and no rule of the library, makes these removals of {}:",
                         row[0].text()));
    body.code(row[1].text());
  }
}

// `prefix` keeps the files of several arms apart.
void show_rules(Database& log, const std::string& arm, long held_out, bool is_judged, const std::string& prefix,
                Findings& findings) {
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
  if (is_judged) show_judgement(log, arm, body);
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
  if (definition.root.find("max_units") != nullptr) {
    findings.body.table(
        {{"Arm", "Shapes too rare to judge", "Given by the arm's rules in an empty grid"},
         log.query("SELECT arm, rare, explained FROM passed_over JOIN arms USING (arm) ORDER BY number")});
  }
  for (const Values& mine : mines) {
    const std::string prefix = definition.arms.size() == 1 ? "" : fmt::format("arm-{}/", mine[1].whole());
    show_rules(log, mine[0].text(), mine[3].whole(), asks_for_judgement(definition.root), prefix, findings);
  }
  return findings;
}

}  // namespace kempe::experiment
