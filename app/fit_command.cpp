// fit: the parameters of the human model from measured times, and how well they predict.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <iostream>
#include <memory>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"
#include "kempe/app/file_input.hpp"
#include "kempe/app/output_folder.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/difficulty/human/assessment.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/exact/step_json.hpp"

namespace kempe {
namespace {

struct FitArguments {
  std::string puzzle_column;
  std::string time_column;
  std::vector<std::string> fixed;
  int folds = FitOptions().folds;
  long seed = 1;
  bool marks = false;
};

FitOptions fit_options(const Options& options, const FitArguments& arguments) {
  FitOptions fit{.marks = arguments.marks,
                 .folds = arguments.folds,
                 .seed = static_cast<std::uint64_t>(arguments.seed),
                 .threads = options.threads};
  for (const std::string& setting : arguments.fixed) {
    const std::vector<std::string_view> parts = split(setting, "=");
    const std::string_view number = parts.size() == 2 ? trim(parts.back()) : "";
    double value = 0;
    const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), value);
    if (error != std::errc() || end != number.data() + number.size()) {
      throw InputError(fmt::format("--fix takes NAME=NUMBER, as in closed-system=0, not '{}'", excerpt(setting)));
    }
    HumanParameters trial;
    set_parameter(trial, trim(parts.front()), value);
    fit.fixed[std::string(trim(parts.front()))] = value;
  }
  return fit;
}

void write_model(const std::filesystem::path& path, const HumanModel& model) {
  OutputFolder(path.has_parent_path() ? path.parent_path() : ".").write(path.filename(), human_model_text(model));
}

double three_places(double value) { return std::round(value * 1000) / 1000; }

// The object is a model file too. NaN is written as null.
std::string fit_json(const HumanTimes& times, const HumanModel& model, const std::vector<Accuracy>& accuracies) {
  Json strata = Json::array();
  for (const Accuracy& accuracy : accuracies) {
    Json baselines;
    for (const auto& [name, value] : accuracy.baselines) baselines[name] = three_places(value);
    const auto [low, high] = accuracy.spearman_interval;
    strata.push_back({{"stratum", accuracy.stratum},
                      {"puzzles", accuracy.puzzles},
                      {"spearman", three_places(accuracy.spearman)},
                      {"spearman_interval", {three_places(low), three_places(high)}},
                      {"median_error", three_places(accuracy.median_error)},
                      {"coverage", three_places(accuracy.coverage)},
                      {"baselines", baselines}});
  }
  Json json = Json::parse(human_model_text(model));
  json["puzzles"] = times.puzzles.size();
  json["rows"] = times.rows;
  json["spearman"] = strata.empty() ? Json() : strata.front()["spearman"];
  json["strata"] = strata;
  return json_line(json);
}

std::string parameter_table(const HumanModel& model, const FitOptions& options) {
  std::string text;
  for (const HumanParameter& parameter : human_parameters()) {
    const char* source = options.fixed.contains(std::string(parameter.name)) ? "fixed" : "prior";
    if (std::ranges::count(model.fitted, parameter.name) > 0) source = "fitted";
    text += fmt::format("{:<17}{:>8}  {:<7} {}\n", parameter.name, model.parameters.*parameter.member, source,
                        parameter.meaning);
  }
  return text;
}

std::string correlation_text(double value) { return std::isnan(value) ? "-" : fmt::format("{:.3f}", value); }

std::string accuracy_table(const std::vector<Accuracy>& accuracies) {
  std::string text = "stratum  puzzles  spearman     95% interval  median error  in interval";
  for (const Feature& baseline : accuracies.front().baselines) text += fmt::format("  {}", baseline.name);
  for (const Accuracy& accuracy : accuracies) {
    const auto [low, high] = accuracy.spearman_interval;
    text += fmt::format("\n{:<8}{:>8}{:>10}{:>17}{:>13.1f}%{:>12.1f}%", accuracy.stratum, accuracy.puzzles,
                        correlation_text(accuracy.spearman),
                        std::isnan(low) ? "-" : fmt::format("{:.3f} to {:.3f}", low, high), 100 * accuracy.median_error,
                        100 * accuracy.coverage);
    for (const auto& [name, value] : accuracy.baselines) {
      text += fmt::format("  {:>{}}", correlation_text(value), name.size());
    }
  }
  return text + "\nThe last columns are the Spearman correlations of measures that need no fit.\n";
}

std::string fit_text(const HumanTimes& times, const HumanModel& model, const std::vector<Accuracy>& accuracies,
                     const FitOptions& options) {
  const long puzzles = std::ssize(times.puzzles);
  std::string text = fmt::format(
      "Fitted to {} of {}.\n\n{}\nThe {:.0f}% interval is {} to {} times the prediction if singles suffice, else {} to "
      "{}.\n",
      count_of(times.rows, "time"), count_of(puzzles, "puzzle"), parameter_table(model, options),
      100 * HumanModel::kCoverage, model.singles_spread.low, model.singles_spread.high, model.harder_spread.low,
      model.harder_spread.high);
  if (accuracies.empty()) return text;
  return fmt::format("{}\nCross-validated in {} folds, each predicted by a fit to the others:\n{}", text,
                     std::min<long>(options.folds, puzzles), accuracy_table(accuracies));
}

Exit run_fit(const Options& options, const FitArguments& arguments) {
  const FitOptions fitting = fit_options(options, arguments);
  const GeometrySpec spec = load_geometry(options.geometry);
  const Deadline deadline = options.deadline();
  std::error_code absent;
  if (std::filesystem::equivalent(options.input, options.out, absent)) {
    throw InputError("--out would replace the times; name another file");
  }
  Input input = file_input(options.input);
  HumanTimes times;
  HumanFit fit;
  std::vector<Accuracy> accuracies;
  try {
    times =
        read_human_times(input.stream(), spec, arguments.puzzle_column, arguments.time_column, alphabet_of(options));
    if (!times.untimed.empty()) {
      std::cerr << fmt::format("kempe: {}: left out {} without a time, the first on line {}\n", input.name(),
                               count_of(std::ssize(times.untimed), "row"), times.untimed.front());
    }
    fit = fit_human(times.puzzles, fitting, deadline);
    accuracies = assess_fit(times.puzzles, fit, fitting, deadline);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", input.name(), error.what()));
  } catch (const TimedOut&) {
    std::cerr << "kempe: the fit did not end within --timeout\n";
    return Exit::kUndecided;
  }
  if (options.out == "-") {
    std::cout << (options.json ? fit_json(times, fit.model, accuracies) : human_model_text(fit.model));
    return Exit::kYes;
  }
  if (!options.out.empty()) write_model(options.out, fit.model);
  std::cout << (options.json ? fit_json(times, fit.model, accuracies)
                             : fit_text(times, fit.model, accuracies, fitting));
  return Exit::kYes;
}

}  // namespace

void declare_fit_command(Command& kempe) {
  const auto arguments = std::make_shared<FitArguments>();
  Command fit = kempe.add("fit", "Fit the model of human solving time to measured times",
                          [arguments](const Options& options) { return run_fit(options, *arguments); });
  fit.reads("FILE", "A CSV file of puzzles and times, or - for standard input",
            "Seconds for the whole fit; no limit by default")
      .has_alphabet()
      .flag("--marks", arguments->marks, "The times are of people who had pencil marks")
      .shows({"times.csv --out model.json", "times.csv --time-column minutes --fix closed-system=0 --json"});
  fit.takes("--out", kempe.options().out, "Write the model to this file, for `rate --model`; - prints only the model");
  fit.takes("--puzzle-column", arguments->puzzle_column, "The column of puzzles, if it has no usual name");
  fit.takes("--time-column", arguments->time_column, "The column of times, if it has no usual name");
  fit.takes("--fix", arguments->fixed, "Hold a parameter at a value, as in closed-system=0. May be repeated")
      .repeatable();
  fit.takes("--folds", arguments->folds, "Folds of the cross-validation; 5 by default, 0 for none").between(0, 1000);
  fit.takes("--seed", arguments->seed, "Deals the puzzles into folds; the model does not depend on it");
}

}  // namespace kempe
