// Gauss-Newton on the logarithms of times and parameters. Huber weights keep a puzzle that someone left open overnight
// from pulling the fit, and a weak prior holds each parameter that the puzzles say little about. Every round simulates
// afresh, since visibilities also decide the order of steps.

#include "kempe/difficulty/human/fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>

#include <Eigen/Cholesky>
#include <fmt/format.h>

#include "kempe/core/sort_unique.hpp"
#include "kempe/solver/in_order.hpp"

namespace kempe {
namespace {

// The solves of each puzzle in each round. The early rounds only need the direction.
constexpr std::array kRounds = {4, 4, 4, 8, 8, 16};
constexpr int kRunsInFolds = 16;              // for the spread of a fold's model
constexpr std::size_t kFewestForSpread = 30;  // a smaller group takes the spread of all the puzzles
constexpr double kHuber = 1.345;              // in standard deviations
constexpr double kPriorDeviation = 1;         // of a parameter's logarithm
constexpr double kLongestStride = 0.7;        // likewise, in one round

// A parameter that times can determine.
struct Unknown {
  std::string_view name;
  double Solves::*slope;  // of the seconds, by its logarithm
  bool is_seconds;
};

std::vector<Unknown> unknowns_for(const FitOptions& options) {
  std::vector<Unknown> unknowns = {
      {"start", &Solves::start_seconds, true},           {"entry", &Solves::entry_seconds, true},
      {"glance", &Solves::single_seconds, true},         {"decoy", &Solves::by_decoy, false},
      {"persistence", &Solves::by_persistence, false},   {"line", &Solves::by_line, false},
      {"naked-single", &Solves::by_naked, false},        {"pointing-single", &Solves::by_pointing, false},
      {"fullness", &Solves::by_fullness, false},         {"same-digit", &Solves::by_same_digit, false},
      {"marks-single", &Solves::by_marks, false},        {"basic-step", &Solves::basic_seconds, true},
      {"advanced-step", &Solves::advanced_seconds, true}};
  std::erase_if(unknowns, [&](const Unknown& unknown) { return options.fixed.contains(std::string(unknown.name)); });
  return unknowns;
}

// Four figures hide the last bits in which mathematical libraries differ.
double rounded(double value) { return std::stod(fmt::format("{:.4g}", value)); }

Interval spread_of(const std::vector<double>& errors, double widening) {
  // The k-th least of n errors lies above a new one with probability k / (n + 1).
  const auto count = static_cast<double>(errors.size());
  const double tail = ((1 - HumanModel::kCoverage) / 2 * (count + 1) - 1) / (count - 1);
  return {rounded(std::exp(widening * std::min(0.0, quantile(errors, tail)))),
          rounded(std::exp(widening * std::max(0.0, quantile(errors, 1 - tail))))};
}

using Sample = std::vector<std::size_t>;

class Fitter {
 public:
  Fitter(std::span<const TimedPuzzle> puzzles, const FitOptions& options, const Deadline& deadline)
      : puzzles_(puzzles), options_(options), deadline_(deadline), simulations_(puzzles.size()) {
    for (const auto& [name, value] : options.fixed) set_parameter(prior_, name, value);
    std::vector<std::string> faults(puzzles.size());
    for_each_in_order(
        options.threads, puzzles.size(),
        [&](std::size_t index) {
          try {
            simulations_[index].emplace(puzzles[index].position, prior_, HumanOptions{.marks = options.marks},
                                        deadline);
            if (puzzles[index].position.is_complete())
              faults[index] = "the grid is full; give the puzzle, not its solution";
          } catch (const InputError& error) {
            faults[index] = error.what();
          }
        },
        [&](std::size_t index) {
          if (!faults[index].empty()) throw InputError(fmt::format("line {}: {}", puzzles[index].line, faults[index]));
        });
  }

  Stratum stratum(std::size_t index) const { return simulations_[index]->stratum(); }

  std::vector<Solves> solve(const Sample& sample, const HumanParameters& parameters, int runs) const {
    std::vector<Solves> solves(sample.size());
    for_each_in_order(options_.threads, sample.size(), [&](std::size_t index) {
      solves[index] = simulations_[sample[index]]->solve(parameters, runs, deadline_);
    });
    return solves;
  }

  // Sees no time outside the sample.
  HumanModel fit(const Sample& sample, int final_runs) const {
    std::vector<Unknown> unknowns = unknowns_for(options_);
    const std::vector<Solves> first = solve(sample, prior_, kRounds.front());
    // The prior says how the parts of a time compare. The pace of these people sets their scale.
    const double pace = std::exp(quantile(residuals(sample, first), 0.5));
    HumanParameters centre = prior_;
    for (const Unknown& unknown : unknowns) {
      if (unknown.is_seconds) set(centre, unknown, value(prior_, unknown) * pace);
    }
    std::erase_if(unknowns, [&](const Unknown& unknown) {
      return std::ranges::all_of(first, [&](const Solves& solves) { return solves.*unknown.slope == 0; });
    });

    HumanModel model{centre};
    for (const int runs : kRounds) {
      if (!unknowns.empty()) improve(sample, unknowns, centre, runs, model.parameters);
    }
    for (const Unknown& unknown : unknowns) model.fitted.emplace_back(unknown.name);
    describe(sample, solve(sample, model.parameters, final_runs), model);
    return model;
  }

 private:
  static double value(const HumanParameters& parameters, const Unknown& unknown) {
    return parameters.*human_parameter(unknown.name).member;
  }
  static void set(HumanParameters& parameters, const Unknown& unknown, double wanted) {
    const HumanParameter& parameter = human_parameter(unknown.name);
    parameters.*parameter.member = rounded(std::clamp(wanted, HumanParameter::kLeast, parameter.most));
  }

  std::vector<double> residuals(const Sample& sample, const std::vector<Solves>& solves) const {
    std::vector<double> found;
    for (std::size_t index = 0; index < sample.size(); ++index) {
      found.push_back(std::log(puzzles_[sample[index]].seconds / solves[index].seconds()));
    }
    return found;
  }

  void improve(const Sample& sample, const std::vector<Unknown>& unknowns, const HumanParameters& centre, int runs,
               HumanParameters& parameters) const {
    const std::vector<Solves> solves = solve(sample, parameters, runs);
    const std::vector<double> errors = residuals(sample, solves);
    std::vector<double> sizes = errors;
    for (double& size : sizes) size = std::abs(size);
    // From the median, as for a normal distribution; never below the noise of the simulation itself.
    const double deviation = std::max(0.02, 1.4826 * quantile(sizes, 0.5));

    const auto count = std::ssize(unknowns);
    const double stiffness = std::pow(deviation / kPriorDeviation, 2);
    Eigen::MatrixXd normal = stiffness * Eigen::MatrixXd::Identity(count, count);
    Eigen::VectorXd pull(count);
    for (int at = 0; at < count; ++at) {
      pull[at] = stiffness * std::log(value(centre, unknowns[at]) / value(parameters, unknowns[at]));
    }
    Eigen::VectorXd slopes(count);
    for (std::size_t index = 0; index < sample.size(); ++index) {
      for (int at = 0; at < count; ++at) slopes[at] = solves[index].*unknowns[at].slope / solves[index].seconds();
      const double weight = kHuber * deviation / std::max(sizes[index], kHuber * deviation);
      normal += weight * slopes.lazyProduct(slopes.transpose());
      pull += weight * errors[index] * slopes;
    }
    Eigen::VectorXd stride = normal.ldlt().solve(pull);
    stride *= kLongestStride / std::max(kLongestStride, stride.cwiseAbs().maxCoeff());
    for (int at = 0; at < count; ++at) {
      set(parameters, unknowns[at], value(parameters, unknowns[at]) * std::exp(stride[at]));
    }
  }

  void describe(const Sample& sample, const std::vector<Solves>& solves, HumanModel& model) const {
    // Errors on new puzzles exceed those on the fitted ones by about this factor.
    const double optimism =
        std::sqrt(1 + 2 * static_cast<double>(model.fitted.size()) / static_cast<double>(sample.size()));
    const std::vector<double> errors = residuals(sample, solves);
    std::vector<double> singles;
    std::vector<double> harder;
    for (std::size_t index = 0; index < sample.size(); ++index) {
      (stratum(sample[index]) == Stratum::kSingles ? singles : harder).push_back(errors[index]);
    }
    model.singles_spread = spread_of(singles.size() < kFewestForSpread ? errors : singles, optimism);
    model.harder_spread = spread_of(harder.size() < kFewestForSpread ? errors : harder, optimism);

    FittedRange& range = model.range;
    range.marks = options_.marks;
    std::vector<double> open_cells;
    std::vector<double> seconds;
    for (std::size_t index = 0; index < sample.size(); ++index) {
      range.geometries.push_back(geometry_label(puzzles_[sample[index]].position.geometry()));
      ++range.strata.at(static_cast<std::size_t>(stratum(sample[index])));
      open_cells.push_back(simulations_[sample[index]]->sheet().open_cells());
      seconds.push_back(solves[index].seconds());
    }
    sort_unique(range.geometries);
    range.open_cells = {std::ranges::min(open_cells), std::ranges::max(open_cells)};
    range.seconds = {std::floor(std::ranges::min(seconds)), std::ceil(std::ranges::max(seconds))};
  }

  std::span<const TimedPuzzle> puzzles_;
  const FitOptions& options_;
  const Deadline& deadline_;
  HumanParameters prior_;
  std::vector<std::optional<HumanSimulation>> simulations_;
};

}  // namespace

HumanFit fit_human(std::span<const TimedPuzzle> puzzles, const FitOptions& options, const Deadline& deadline) {
  if (options.folds < 0 || options.folds == 1)
    throw InputError("cross-validation needs two or more folds, or 0 for none");
  const Fitter fitter(puzzles, options, deadline);
  if (puzzles.size() < kFewestTimedPuzzles) {
    throw InputError(fmt::format("a fit needs the times of at least {} different puzzles, not {}", kFewestTimedPuzzles,
                                 puzzles.size()));
  }
  const int runs = HumanOptions().runs;
  Sample all(puzzles.size());
  std::iota(all.begin(), all.end(), 0);
  HumanFit fit{fitter.fit(all, runs)};

  const std::size_t folds = std::min<std::size_t>(options.folds, puzzles.size());
  if (folds > 0) fit.held_out.resize(puzzles.size());
  Random(options.seed).shuffle(all);
  for (std::size_t fold = 0; fold < folds; ++fold) {
    Sample training;
    Sample test;
    for (std::size_t at = 0; at < all.size(); ++at) (at % folds == fold ? test : training).push_back(all[at]);
    const HumanModel model = fitter.fit(training, kRunsInFolds);
    const std::vector<Solves> solves = fitter.solve(test, model.parameters, runs);
    for (std::size_t at = 0; at < test.size(); ++at) {
      const double seconds = solves[at].seconds();
      const Stratum stratum = fitter.stratum(test[at]);
      fit.held_out[test[at]] = {seconds, model.interval(seconds, stratum), stratum};
    }
  }
  return fit;
}

}  // namespace kempe
