// fit: the parameters of the human model from measured times, and how well they predict.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <iostream>
#include <map>
#include <memory>

#include <fmt/format.h>

#include "kempe/app/command.hpp"
#include "kempe/app/file_input.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/service/fit.hpp"
#include "kempe/service/output_folder.hpp"

namespace kempe {
namespace {

struct FitArguments {
  service::FitRequest request;
  std::vector<std::string> fixed;
};

std::map<std::string, double> fixed_values(const std::vector<std::string>& settings) {
  std::map<std::string, double> values;
  for (const std::string& setting : settings) {
    const std::vector<std::string_view> parts = split(setting, "=");
    const std::string_view number = parts.size() == 2 ? trim(parts.back()) : "";
    double value = 0;
    const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), value);
    if (error != std::errc() || end != number.data() + number.size()) {
      throw InputError(fmt::format("--fix takes NAME=NUMBER, as in closed-system=0, not '{}'", excerpt(setting)));
    }
    values[std::string(trim(parts.front()))] = value;
  }
  return values;
}

void write_model(const std::filesystem::path& path, const HumanModel& model) {
  service::OutputFolder(path.has_parent_path() ? path.parent_path() : ".")
      .write(path.filename(), human_model_text(model));
}

std::string parameter_table(const HumanModel& model, const service::FitRequest& request) {
  std::string text;
  for (const HumanParameter& parameter : human_parameters()) {
    const char* source = request.fixed.contains(std::string(parameter.name)) ? "fixed" : "prior";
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

std::string fit_text(const service::FitResult& result, const service::FitRequest& request) {
  const auto& [model, puzzles, rows, accuracies] = result;
  std::string text = fmt::format(
      "Fitted to {} of {}.\n\n{}\nThe {:.0f}% interval is {} to {} times the prediction if singles suffice, else {} to "
      "{}.\n",
      count_of(rows, "time"), count_of(puzzles, "puzzle"), parameter_table(model, request), 100 * HumanModel::kCoverage,
      model.singles_spread.low, model.singles_spread.high, model.harder_spread.low, model.harder_spread.high);
  if (accuracies.empty()) return text;
  return fmt::format("{}\nCross-validated in {} folds, each predicted by a fit to the others:\n{}", text,
                     std::min<long>(request.folds, puzzles), accuracy_table(accuracies));
}

Exit run_fit(const Options& options, const FitArguments& arguments) {
  service::FitRequest request = arguments.request;
  request.fixed = fixed_values(arguments.fixed);
  request.notation = options.notation();
  request.threads = options.threads;
  std::error_code absent;
  if (std::filesystem::equivalent(options.input, options.out, absent)) {
    throw InputError("--out would replace the times; name another file");
  }
  Input input = file_input(options.input);
  request.name = input.name();
  service::FitResult result;
  try {
    result = service::fit(input.stream(), request, options.deadline(),
                          [](const std::string& warning) { std::cerr << "kempe: " << warning << '\n'; });
  } catch (const TimedOut&) {
    std::cerr << "kempe: the fit did not end within --timeout\n";
    return Exit::kUndecided;
  }
  if (!options.out.empty() && options.out != "-") write_model(options.out, result.model);
  if (options.json) {
    std::cout << to_json(result);
  } else {
    std::cout << (options.out == "-" ? human_model_text(result.model) : fit_text(result, request));
  }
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
      .flag("--marks", arguments->request.marks, "The times are of people who had pencil marks")
      .shows({"times.csv --out model.json", "times.csv --time-column minutes --fix closed-system=0 --json"});
  fit.takes("--out", kempe.options().out, "Write the model to this file, for `rate --model`; - prints only the model");
  fit.takes("--puzzle-column", arguments->request.puzzle_column, "The column of puzzles, if it has no usual name");
  fit.takes("--time-column", arguments->request.time_column, "The column of times, if it has no usual name");
  fit.takes("--fix", arguments->fixed, "Hold a parameter at a value, as in closed-system=0. May be repeated")
      .repeatable();
  fit.takes("--folds", arguments->request.folds, "Folds of the cross-validation; 5 by default, 0 for none")
      .between(0, 1000);
  fit.takes("--seed", arguments->request.seed, "Deals the puzzles into folds; the model does not depend on it");
}

}  // namespace kempe
