#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "kempe/difficulty/statistics.hpp"
#include "kempe/experiments/kinds/reporting.hpp"
#include "kempe/experiments/kinds/scores.hpp"
#include "kempe/solver/in_order.hpp"

namespace kempe::experiment {
namespace {

constexpr const char* kDifficultyMethod =
    "Each score is ranked against {0} by Spearman's correlation, over all puzzles and within each stratum. A puzzle "
    "counts for a score if both have a value. The difference from the correlation of {1} is paired: both are taken on "
    "the same resample of the puzzles. Intervals hold the middle 95% of 2,000 seeded resamples, and need {2} puzzles. "
    "An empty field is undefined, as where a score is constant in a stratum.";
constexpr std::size_t kFewestForInterval = 10;

using Column = std::vector<double>;
using Members = std::vector<std::size_t>;

struct Data {
  std::vector<std::string> names;
  std::vector<long> puzzles;
  std::vector<Column> values;  // for each arm and puzzle; NaN where there is none
  std::vector<std::pair<std::string, Members>> strata;
  std::uint64_t seed = 0;

  // The values of these arms, for the members that have them all.
  std::vector<Column> complete(const Members& arms, Members members) const {
    std::erase_if(members, [&](std::size_t i) { return !has(arms, i); });
    std::vector<Column> columns;
    for (const std::size_t arm : arms) columns.push_back(resampled(values[arm], members));
    return columns;
  }
  bool has(const Members& arms, std::size_t i) const {
    return std::ranges::none_of(arms, [&](std::size_t arm) { return std::isnan(values[arm][i]); });
  }
  const Members& everyone() const { return strata.front().second; }
};

Data data_of(Database& log, std::uint64_t seed) {
  Data data{.names = arm_names(log), .seed = seed};
  log.each("SELECT DISTINCT puzzle FROM outcomes ORDER BY puzzle", {},
           [&](const Values& row) { data.puzzles.push_back(row[0].whole()); });
  const auto place = [&](const Value& puzzle) {
    return std::ranges::lower_bound(data.puzzles, puzzle.whole()) - data.puzzles.begin();
  };
  data.values.assign(data.names.size(), Column(data.puzzles.size(), NAN));
  log.each("SELECT number, puzzle, value FROM outcomes JOIN arms USING (arm)", {},
           [&](const Values& row) { data.values[row[0].whole() - 1][place(row[1])] = row[2].real(); });
  Members& all = data.strata.emplace_back("all", Members(data.puzzles.size())).second;
  std::iota(all.begin(), all.end(), 0);
  log.each("SELECT stratum, puzzle FROM strata ORDER BY rank, stratum, puzzle", {}, [&](const Values& row) {
    if (data.strata.size() == 1 || data.strata.back().first != row[0].text())
      data.strata.emplace_back(row[0].text(), Members());
    data.strata.back().second.push_back(place(row[1]));
  });
  return data;
}

template <class Bootstrap>
Estimate estimate_of(double value, std::size_t count, const Bootstrap& bootstrap) {
  if (std::isnan(value) || count < kFewestForInterval) return {value, NAN, NAN};
  const Interval interval = bootstrap();
  return {value, interval.low, interval.high};
}

Estimate correlation_gain(const Data& data, std::size_t arm, std::size_t other, const Members& members) {
  if (arm == other) return kUndefined;
  const std::vector<Column> c = data.complete({arm, other, 0}, members);
  return estimate_of(spearman(c[0], c[2]) - spearman(c[1], c[2]), c[0].size(),
                     [&] { return spearman_difference_interval(c[0], c[1], c[2], data.seed); });
}

void show_correlations(Database& log, const Data& data, std::size_t reference, Findings& findings) {
  struct Line {
    std::size_t count = 0;
    Estimate correlation;
    Estimate gain;
  };
  const std::size_t scores = data.names.size() - 1;
  std::vector<Line> lines(data.strata.size() * scores);
  for_each_in_order(0, lines.size(), [&](std::size_t i) {
    const Members& members = data.strata[i / scores].second;
    const std::vector<Column> c = data.complete({1 + i % scores, 0}, members);
    lines[i] = {
        c[0].size(),
        estimate_of(spearman(c[0], c[1]), c[0].size(), [&] { return spearman_interval(c[0], c[1], data.seed); }),
        correlation_gain(data, 1 + i % scores, reference, members)};
  });
  findings.summary.header = {"stratum",       "arm",       "puzzles",    "spearman",       "spearman_low",
                             "spearman_high", "reference", "difference", "difference_low", "difference_high",
                             "timeout"};
  Sheet sheet{{"Stratum", "Score", "Puzzles", "Spearman", "Less that of " + data.names[reference]}};
  std::vector<Bar> bars;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto& [count, correlation, gain] = lines[i];
    const std::string& stratum = data.strata[i / scores].first;
    const std::string& name = data.names[1 + i % scores];
    Values& row = findings.summary.rows.emplace_back(Values{stratum, name, count});
    append(row, correlation);
    row.emplace_back(data.names[reference]);
    append(row, gain);
    row.push_back(
        log.one("SELECT count(*) FROM outcomes LEFT JOIN strata USING (puzzle) WHERE arm = ? AND status = "
                "'timeout' AND (? OR stratum = ?)",
                {name, i < scores, stratum}));
    if (i < scores) bars.push_back({name, correlation});
    if (i < scores || data.strata[i / scores].second.size() >= kFewestForInterval) {
      sheet.rows.push_back({stratum, name, count, with_interval(correlation, 3), with_interval(gain, 3)});
    }
  }
  findings.body.heading("Correlations with " + data.names.front());
  findings.body.picture("correlations", "Each score over all puzzles.", bar_plot("Spearman's correlation", bars, 3));
  findings.body.table(std::move(sheet));
  if (const long beyond = log.one("SELECT count(DISTINCT puzzle) FROM outcomes WHERE status = 'beyond'").whole();
      beyond > 0) {
    findings.body.say(
        fmt::format("Some scale does not reach {}, which its correlations leave out.", count_of(beyond, "puzzle")));
  }
  if (std::ranges::any_of(data.strata,
                          [](const auto& stratum) { return stratum.second.size() < kFewestForInterval; })) {
    findings.body.say(fmt::format("Strata of fewer than {} puzzles are only in summary.csv.", kFewestForInterval));
  }
}

// How well a score tells the label `easier` from the next.
Values separation_row(const Data& data, std::size_t arm, double easier) {
  const std::vector<Column> c = data.complete({arm, 0}, data.everyone());
  Members pair;
  for (std::size_t i = 0; i < c[1].size(); ++i) {
    if (c[1][i] == easier || c[1][i] == easier + 1) pair.push_back(i);
  }
  const auto auc_of = [&](Resample members) {
    Column lower;
    Column higher;
    for (const std::size_t i : members) (c[1][i] == easier ? lower : higher).push_back(c[0][i]);
    return auc(lower, higher);
  };
  const auto resampled_auc = [&](Resample sample) {
    Members members;
    for (const std::size_t i : sample) members.push_back(pair[i]);
    return auc_of(members);
  };
  const Estimate area =
      estimate_of(auc_of(pair), pair.size(), [&] { return bootstrap_interval(pair.size(), resampled_auc, data.seed); });
  if (std::isnan(area.value)) return {data.names[arm], pair.size(), "", ""};
  const auto below = static_cast<double>(std::ranges::count_if(c[1], [&](double label) { return label <= easier; }));
  const double cut = quantile(c[0], (below - 0.5) / static_cast<double>(c[0].size() - 1));
  return {data.names[arm], pair.size(), with_interval(area, 3), fixed(cut, 2)};
}

void show_separations(const Data& data, const std::vector<std::string>& labels, Document& body) {
  Sheet sheet{{"Labels", "Score", "Puzzles", "AUC", "Cut point"}};
  for (std::size_t label = 0; label + 1 < labels.size(); ++label) {
    for (std::size_t arm = 1; arm < data.names.size(); ++arm) {
      Values& row = sheet.rows.emplace_back(separation_row(data, arm, static_cast<double>(label)));
      row.insert(row.begin(), fmt::format("{} / {}", labels[label], labels[label + 1]));
    }
  }
  body.heading("Telling the labels apart");
  body.say(
      "The AUC is the chance that a puzzle of the harder label scores above one of the easier, where a tie counts "
      "half. "
      "As many puzzles score below the cut point as have the easier label or one below it. Elsewhere in this report a "
      "label is its place, from 0.");
  body.table(std::move(sheet));
}

// How far predictions are from the times, in logarithms.
Column errors_of(const Column& predicted, const Column& measured) {
  Column errors;
  for (std::size_t i = 0; i < measured.size(); ++i) errors.push_back(std::abs(std::log(predicted[i] / measured[i])));
  return errors;
}

void show_fits(Database& log, const Data& data, std::size_t first, bool has_times, Findings& findings) {
  Sheet errors{{"Stratum", "Fit", "Puzzles", "Mean error", "Less that of " + data.names[first],
                "Spearman less that of " + data.names[first]}};
  for (const auto& [stratum, members] : data.strata) {
    for (std::size_t arm = first; has_times && arm < data.names.size() && members.size() >= kFewestForInterval; ++arm) {
      const std::vector<Column> c = data.complete({arm, first, 0}, members);
      const Column own = errors_of(c[0], c[2]);
      const Column other = errors_of(c[1], c[2]);
      const Estimate more = estimate_of(arm == first ? NAN : mean(own) - mean(other), own.size(),
                                        [&] { return mean_difference_interval(own, other, data.seed); });
      errors.rows.push_back({stratum, data.names[arm], own.size(), fixed(mean(own), 4), with_interval(more, 4),
                             with_interval(correlation_gain(data, arm, first, members), 4)});
    }
  }
  Sheet parameters{{"Parameter"}};
  parameters.header.insert(parameters.header.end(), data.names.begin() + first, data.names.end());
  for (const Values& name :
       log.query("SELECT parameter FROM parameters WHERE arm = ? ORDER BY rowid", {data.names[first]})) {
    Values row = name;
    for (const Values& cell :
         log.query("SELECT value, is_fitted FROM arms LEFT JOIN parameters p ON p.arm = arms.arm AND "
                   "parameter = ? WHERE number > ? ORDER BY number",
                   {name[0], first})) {
      row.emplace_back(cell[1].whole() > 0 ? fixed(cell[0].real(), 3) : '(' + cell[0].text() + ')');
    }
    const auto is_held_alike = [&](const Value& cell) { return cell == row[1] && cell.text().starts_with('('); };
    if (!std::all_of(row.begin() + 1, row.end(), is_held_alike)) parameters.rows.push_back(std::move(row));
  }
  Document& body = findings.body;
  body.heading("Fits of the human model");
  body.say(
      "Each fit holds some parameters fixed and is cross-validated: a puzzle's value comes from a model that was "
      "fitted to the other folds." +
      std::string(has_times ? " An error is the absolute natural logarithm of prediction over measurement." : ""));
  if (has_times) body.table(std::move(errors));
  body.say("These are the parameters of each fit to all puzzles. A value in brackets was held, not fitted.");
  body.table(std::move(parameters));
}

// What the scales say of a puzzle in words.
std::string notes_on(Database& log, long puzzle) {
  std::string text;
  log.each("SELECT arm, note FROM outcomes JOIN arms USING (arm) WHERE puzzle = ? AND note <> '' ORDER BY number",
           {puzzle}, [&](const Values& row) {
             text += fmt::format("{}: {}{} ", row[0].text(), row[1].text(), row[1].text().ends_with('.') ? "" : ".");
           });
  return text;
}

void show_disagreements(Database& log, const Data& data, std::size_t arm, Document& body) {
  constexpr std::size_t kEachWay = 2;
  Members members = data.everyone();
  std::erase_if(members, [&](std::size_t i) { return !data.has({arm, 0}, i); });
  const std::vector<Column> c = data.complete({arm, 0}, members);
  if (members.size() < kFewestForInterval || std::isnan(spearman(c[0], c[1]))) return;
  const Column own = ranks(c[0]);
  const Column other = ranks(c[1]);
  Members order(members.size());
  std::iota(order.begin(), order.end(), 0);
  // A score may fall as the other rises.
  const double sign = pearson(own, other) < 0 ? -1 : 1;
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return sign * own[i] - other[i]; });
  order.erase(order.begin() + kEachWay, order.end() - kEachWay);

  const std::string& name = data.names[arm];
  Sheet sheet{{"Puzzle", data.names.front(), "Percentile", name, "Percentile", "What the scales saw"}};
  std::string lines;
  for (const std::size_t i : order) {
    const long puzzle = data.puzzles[members[i]];
    const auto percentile = [&](double rank) {
      return std::lround(100 * (rank - 0.5) / static_cast<double>(members.size()));
    };
    sheet.rows.push_back({puzzle, rounded(c[1][i], 2), percentile(other[i]), rounded(c[0][i], 2), percentile(own[i]),
                          notes_on(log, puzzle)});
    lines += fmt::format("{} # {}\n", shown_puzzle(log, puzzle), puzzle);
  }
  body.heading(fmt::format("Where {} and {} disagree most", name, data.names.front()));
  body.picture(fmt::format("scatter-{}", arm), fmt::format("{} against {}.", data.names.front(), name),
               scatter_plot(name, c[0], data.names.front(), c[1]));
  body.table(std::move(sheet));
  body.code(lines);
}

}  // namespace

Findings report_difficulty(Database& log, const Definition& definition) {
  const Scores scores(definition.root);
  const Data data = data_of(log, definition.seed);
  Findings findings{
      fmt::format(kDifficultyMethod, data.names.front(), data.names[scores.reference], kFewestForInterval)};
  show_correlations(log, data, scores.reference, findings);
  if (!scores.labels.empty()) show_separations(data, scores.labels, findings.body);
  const std::size_t first_fit =
      std::ranges::find(scores.all, Scores::Role::kFit, &Scores::Score::role) - scores.all.begin();
  if (first_fit < scores.all.size()) show_fits(log, data, first_fit, scores.labels.empty(), findings);
  for (std::size_t arm = 1; arm < first_fit; ++arm) show_disagreements(log, data, arm, findings.body);
  return findings;
}

}  // namespace kempe::experiment
