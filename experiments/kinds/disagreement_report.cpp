#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "kempe/difficulty/statistics.hpp"
#include "kempe/experiments/kinds/reporting.hpp"
#include "kempe/experiments/kinds/scale_scorer.hpp"

namespace kempe::experiment {
namespace {

constexpr const char* kDisagreementMethod =
    "A profile's value is the cost of the cheapest path that the search finds for it, singles included. Between two "
    "profiles, a puzzle's gap is the first cost less the second. Otherwise the units differ, and the gap is that of "
    "the percentiles among the puzzles that both rate. Intervals are Wilson's for shares and Student's for means, at "
    "95%.";

// A puzzle that both arms rate.
struct RatedTwice {
  long puzzle = 0;
  std::array<double, 2> values{};
  std::array<std::string, 2> notes;
  double gap = 0;
};

class DisagreementReport {
 public:
  DisagreementReport(Database& log, Findings& findings) : log_(log), findings_(findings), arms_(arm_names(log)) {
    log.each(
        "SELECT puzzle, a.value, b.value, a.note, b.note FROM outcomes a JOIN outcomes b USING (puzzle) "
        "WHERE a.arm = ? AND b.arm = ? AND a.status = 'rated' AND b.status = 'rated' ORDER BY puzzle",
        {arms_.at(0), arms_.at(1)}, [&](const Values& row) {
          both_.push_back({row[0].whole(), {row[1].real(), row[2].real()}, {row[3].text(), row[4].text()}});
        });
    const std::array<std::vector<double>, 2> places = {ranks(values_of(0)), ranks(values_of(1))};
    for (std::size_t i = 0; i < both_.size(); ++i) {
      const double percentiles = 100 * (places[0][i] - places[1][i]) / static_cast<double>(both_.size());
      both_[i].gap = are_profiles() ? both_[i].values[0] - both_[i].values[1] : percentiles;
    }
  }

  void show_overview() {
    findings_.summary.header = {"arm",       "puzzles",    "rated",   "unrated",   "only_other_rates", "timeout",
                                "invalid",   "refuted",    "optimal", "both_rate", "higher",           "share",
                                "share_low", "share_high", "gap",     "gap_low",   "gap_high",         "largest_gap"};
    Sheet rated{
        {"Arm", "Puzzles", "Rated", "Proved best", "Stuck or beyond", "Of those, rated by the other", "Timed out"}};
    Sheet higher{{"Higher for", "Puzzles", "Of those that both rate", "Mean gap there", "Largest gap"}};
    for (const std::size_t side : {0, 1}) {
      const std::string& arm = arms_[side];
      const Tally tally(log_, arm);
      const Value optimal = log_.one("SELECT sum(optimal) FROM outcomes WHERE arm = ?", {arm});
      const Value alone = log_.one(
          "SELECT count(*) FROM outcomes a JOIN outcomes b USING (puzzle) WHERE a.arm = ? AND b.arm != a.arm AND "
          "a.status IN ('stuck', 'beyond', 'unsupported') AND b.status = 'rated'",
          {arm});
      const std::vector<RatedTwice> above = higher_for(side);
      Mean gap;
      for (const RatedTwice& each : above) gap.add(std::abs(each.gap));
      const double largest = above.empty() ? NAN : std::abs(above.front().gap);
      const Estimate share = share_of(std::ssize(above), std::ssize(both_));
      const long unrated = tally["stuck"] + tally["beyond"] + tally["unsupported"];
      Values& row = findings_.summary.rows.emplace_back(Values{arm, tally.puzzles(), tally["rated"], unrated, alone,
                                                               tally["timeout"], tally.invalid(), tally["refuted"],
                                                               optimal, both_.size(), above.size()});
      append(row, share);
      append(row, gap.estimate());
      row.push_back(rounded(largest));
      rated.rows.push_back({arm, tally.puzzles(), tally["rated"], optimal, unrated, alone, tally["timeout"]});
      higher.rows.push_back({arm, above.size(), percent(share), with_interval(gap.estimate(), 1), fixed(largest, 1)});
      findings_.refuted += tally["refuted"];
    }
    findings_.body.heading("How often, and by how much");
    findings_.body.table(std::move(higher));
    findings_.body.table(std::move(rated));
    if (both_.empty()) return;
    findings_.body.picture("values", "The two values of each puzzle that both rate.",
                           scatter_plot(arms_[0], values_of(0), arms_[1], values_of(1)));
  }

  // What lets the other profile off more cheaply.
  void show_causes(std::size_t side) {
    const std::vector<RatedTwice> above = higher_for(side);
    if (!are_profiles() || above.empty()) return;
    std::map<std::string, Mean> by_cause;
    std::map<std::string, Mean> by_dearest;
    for (const RatedTwice& each : above) {
      const std::vector<Values> own = log_.query(
          "SELECT DISTINCT coalesce('closed system: ' || shape, rule) FROM steps WHERE puzzle = ? AND arm = ? AND "
          "is_own",
          {each.puzzle, arms_[1 - side]});
      for (const Values& cause : own) by_cause[cause[0].text()].add(std::abs(each.gap));
      if (own.empty()) by_cause["rules that both know"].add(std::abs(each.gap));
      by_dearest[each.notes.at(side)].add(std::abs(each.gap));
    }
    Document& body = findings_.body;
    body.heading(fmt::format("Where {} pays more", arms_[side]));
    body.say(fmt::format("What the path of {} uses and {} lacks. A puzzle counts once in each row that applies.",
                         arms_[1 - side], arms_[side]));
    body.table(tally_sheet("Through", by_cause));
    body.table(tally_sheet("Dearest step of " + arms_[side], by_dearest));
  }

  void show_starkest(std::size_t side, long top) {
    constexpr long kPictures = 3;
    std::vector<RatedTwice> above = higher_for(side);
    above.resize(std::min(std::ssize(above), top));
    if (above.empty()) return;
    Document& body = findings_.body;
    body.heading(fmt::format("The starkest puzzles that are harder for {}", arms_[side]));
    long place = 0;
    for (const RatedTwice& each : above) {
      body.say(fmt::format("No. {} is puzzle {}: {} against {}, a gap of {}.", ++place, each.puzzle, words_for(each, 0),
                           words_for(each, 1), fixed(std::abs(each.gap), 1)));
      body.code(shown_puzzle(log_, each.puzzle));
      show_paths(each.puzzle);
      if (place > kPictures) continue;
      const std::string& other = arms_[1 - side];
      for (const Values& step :
           log_.query("SELECT geometry, position, step FROM steps WHERE puzzle = ? AND arm = ? AND step NOT NULL",
                      {each.puzzle, other})) {
        show_step(body, fmt::format("The first step that only {} knows.", other), step);
      }
    }
  }

  std::string ranking() {
    Sheet sheet{{"puzzle", "position", arms_[0], arms_[1], "gap"}};
    std::vector<RatedTwice> all = both_;
    std::ranges::stable_sort(all, std::greater(), [](const RatedTwice& each) { return std::abs(each.gap); });
    for (const RatedTwice& each : all) {
      if (each.gap == 0) break;
      sheet.rows.push_back(
          {each.puzzle, puzzle_record(log_, each.puzzle), each.values[0], each.values[1], rounded(each.gap)});
    }
    return csv_text(sheet);
  }

 private:
  bool are_profiles() const {
    return std::ranges::none_of(scale_names(),
                                [&](std::string_view name) { return std::ranges::count(arms_, name) > 0; });
  }

  std::vector<double> values_of(std::size_t side) const {
    std::vector<double> values(both_.size());
    std::ranges::transform(both_, values.begin(), [&](const RatedTwice& each) { return each.values.at(side); });
    return values;
  }

  // The largest gap first.
  std::vector<RatedTwice> higher_for(std::size_t side) const {
    std::vector<RatedTwice> above = both_;
    std::erase_if(above, [&](const RatedTwice& each) { return side == 0 ? each.gap <= 0 : each.gap >= 0; });
    std::ranges::stable_sort(above, std::greater(), [](const RatedTwice& each) { return std::abs(each.gap); });
    return above;
  }

  static Sheet tally_sheet(const std::string& subject, const std::map<std::string, Mean>& gaps) {
    Sheet sheet{{subject, "Puzzles", "Mean gap"}};
    for (const auto& [name, gap] : gaps) sheet.rows.push_back({name, gap.count(), fixed(gap.estimate().value, 1)});
    std::ranges::stable_sort(sheet.rows, std::greater(), [](const Values& row) { return row[1].whole(); });
    return sheet;
  }

  std::string words_for(const RatedTwice& each, std::size_t side) const {
    const std::string& note = each.notes.at(side);
    return fmt::format("{:.6g} for {}{}", each.values.at(side), arms_[side], note.empty() ? "" : " (" + note + ")");
  }

  // Without their singles. A scale has no path.
  void show_paths(long puzzle) {
    std::vector<std::vector<Values>> paths;
    Sheet sheet;
    for (const std::string& arm : arms_) {
      if (std::ranges::count(scale_names(), arm) > 0) continue;
      paths.push_back(log_.query(
          "SELECT rule || ': ' || conclusions, size, cost FROM steps WHERE puzzle = ? AND arm = ? ORDER BY number",
          {puzzle, arm}));
      sheet.header.insert(sheet.header.end(), {arm, "Truths", "Cost"});
      sheet.rows.resize(std::max(sheet.rows.size(), paths.back().size()));
    }
    for (std::vector<Values>& path : paths) {
      path.resize(sheet.rows.size(), Values(3));
      for (std::size_t i = 0; i < path.size(); ++i) std::ranges::copy(path[i], std::back_inserter(sheet.rows[i]));
    }
    if (!sheet.rows.empty()) findings_.body.table(std::move(sheet));
  }

  Database& log_;
  Findings& findings_;
  std::vector<std::string> arms_;
  std::vector<RatedTwice> both_;
};

}  // namespace

Findings report_disagreement(Database& log, const Definition& definition) {
  Findings findings{kDisagreementMethod};
  DisagreementReport report(log, findings);
  report.show_overview();
  for (const std::size_t side : {0, 1}) {
    report.show_causes(side);
    report.show_starkest(side, definition.root.whole_or("top", 10, 0, 1000));
  }
  findings.files.emplace_back("ranking.csv", report.ranking());
  return findings;
}

}  // namespace kempe::experiment
