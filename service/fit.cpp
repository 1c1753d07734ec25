#include "kempe/service/fit.hpp"

#include <cstdint>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/words.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/formats/text/json_reader.hpp"
#include "kempe/service/rate.hpp"

namespace kempe::service {
namespace {

Json accuracy_json(const Accuracy& accuracy) {
  Json json;
  json["stratum"] = accuracy.stratum;
  json["puzzles"] = accuracy.puzzles;
  json["spearman"] = rounded(accuracy.spearman, 1000);
  json["spearman_interval"].push_back(rounded(accuracy.spearman_interval.low, 1000));
  json["spearman_interval"].push_back(rounded(accuracy.spearman_interval.high, 1000));
  json["median_error"] = rounded(accuracy.median_error, 1000);
  json["coverage"] = rounded(accuracy.coverage, 1000);
  Json& baselines = json["baselines"];
  for (const auto& [name, value] : accuracy.baselines) baselines[std::string(name)] = rounded(value, 1000);
  return json;
}

}  // namespace

FitResult fit(std::istream& table, const FitRequest& request, const Deadline& deadline,
              const std::function<void(const std::string&)>& warn) {
  HumanParameters trial;  // a wrong name or value is no fault of the table, so it is found before that is read
  for (const auto& [name, value] : request.fixed) set_parameter(trial, name, value);
  const GeometrySpec spec = geometry_spec(request.notation.geometry);
  const FitOptions options{.fixed = request.fixed,
                           .marks = request.marks,
                           .folds = request.folds,
                           .seed = static_cast<std::uint64_t>(request.seed),
                           .threads = request.threads};
  try {
    const HumanTimes times =
        read_human_times(table, spec, request.puzzle_column, request.time_column, alphabet_of(request.notation));
    if (warn && !times.untimed.empty()) {
      warn(fmt::format("{}: left out {} without a time, the first on line {}", request.name,
                       count_of(std::ssize(times.untimed), "row"), times.untimed.front()));
    }
    const HumanFit fitted = fit_human(times.puzzles, options, deadline);
    return {fitted.model, std::ssize(times.puzzles), times.rows, assess_fit(times.puzzles, fitted, options, deadline)};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", request.name, error.what()));
  }
}

std::string to_json(const FitResult& result) {
  Json json = parse_entry({.text = human_model_text(result.model)});
  json["puzzles"] = result.puzzles;
  json["rows"] = result.rows;
  json["spearman"] = result.accuracies.empty() ? Json() : Json(rounded(result.accuracies.front().spearman, 1000));
  Json& strata = json["strata"] = Json::array();
  for (const Accuracy& accuracy : result.accuracies) strata.push_back(accuracy_json(accuracy));
  return json_line(json);
}

}  // namespace kempe::service
