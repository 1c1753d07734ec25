#include "kempe/service/rate.hpp"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/difficulty/scales/rater.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/service/json_parts.hpp"
#include "kempe/service/pool.hpp"
#include "kempe/service/selection.hpp"

namespace kempe::service {
namespace {

void add_scale(Scales& scales, std::string_view word) {
  const std::string name = lower_case(trim(word));
  if (name == "all") {
    scales.explainer = scales.level = scales.depth = scales.human = true;
  } else if (name == "explainer") {
    scales.explainer = true;
  } else if (name == "level") {
    scales.level = true;
  } else if (name == "depth") {
    scales.depth = true;
  } else if (name == "human") {
    scales.human = true;
  } else if (name == "refutation_sum" || name == "refutation-sum") {
    scales.refutation_sum = true;
  } else if (name == "dependency") {
    scales.dependency = true;
  } else if (const std::optional<BerthierScale> scale = berthier_scale_named(name)) {
    scales.berthier.insert(*scale);
  } else {
    throw InputError(
        fmt::format("unknown scale '{}'; there are explainer, human, level, depth and all, Berthier's whip, "
                    "g-whip, braid and bxb, and Pelánek's refutation_sum and dependency",
                    excerpt(word)));
  }
}

void write_explainer(Json& json, const std::optional<NamedRating>& rating) {
  json["er"] = rating ? Json(rating->er / 10.0) : Json();
  json["ep"] = rating ? Json(rating->ep / 10.0) : Json();
  json["ed"] = rating ? Json(rating->ed / 10.0) : Json();
  json["hardest"] = rating && !rating->hardest.empty() ? Json(rating->hardest) : Json();
}

void write_human(Json& json, const std::optional<HumanPrediction>& human) {
  json["human_seconds"] = human && !human->is_stuck ? Json(rounded(human->seconds, 10)) : Json();
  if (!human) return;
  if (human->is_stuck) {
    json["human_stuck"] = true;
  } else {
    json["human_interval"].push_back(rounded(human->interval.low, 10));
    json["human_interval"].push_back(rounded(human->interval.high, 10));
  }
  if (!human->grade.empty()) json["human_grade"] = human->grade;
  json["human_stratum"] = stratum_name(human->stratum);
  json["human_reason"] = human->reason;
  json["human_outside"] = human->outside;
}

}  // namespace

Scales scales_named(const std::vector<std::string>& lists) {
  Scales scales;
  for (const std::string& list : lists) {
    for (const std::string_view word : split(list, ",")) add_scale(scales, word);
  }
  return scales;
}

void refuse_idle_choices(const RateRequest& request, bool names_model) {
  const Scales& scales = request.scales;
  if (!scales.human && (request.marks || request.features || names_model)) {
    throw InputError("--marks, --features and --model are for the scale human; add it, as in --scale explainer,human");
  }
  if (!scales.level && request.rules.names_rules()) {
    throw InputError("--rules and --rule-file are for the scale level; add it, as in --scale explainer,level");
  }
  if (!scales.level && request.rules.max_length) {
    throw InputError("--max-length is for the scale level; no bound applies to Berthier's scales");
  }
}

HumanModel read_model(std::istream& stream, const std::string& name) {
  try {
    return read_human_model(stream);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

struct Rating::State {
  RaterOptions options;
  Pool<Rater> raters{[this] { return std::make_unique<Rater>(options); }};
};

Rating::Rating(const RateRequest& request) : state_(std::make_shared<State>()) {
  RaterOptions& options = state_->options;
  options = {.scales = request.scales, .marks = request.marks, .features = request.features};
  if (request.effort && !request.profile) throw InputError("--effort is for --profile");
  if (request.profile) options.profile = load_profile(*request.profile);
  options.effort = checked_effort(request.effort);
  if (request.scales.level) options.rules = selected_rules(request.rules);
  if (request.scales.human) options.model = request.model ? *request.model : shipped_human_model();
}

RateResult Rating::rate(const Position& position, const Deadline& deadline, const Progress& progress) const {
  Rater::Watch watch;
  if (progress) watch = [&](const std::string& stage) { progress(stage, std::nullopt); };
  const std::optional<Profile>& profile = state_->options.profile;
  return {state_->options.scales,
          state_->raters.with([&](Rater& rater) { return rater.rate(position, deadline, watch); }),
          profile ? std::optional(profile->name) : std::nullopt, position.shared_geometry()};
}

double rounded(double value, double parts) { return std::round(value * parts) / parts; }

std::string to_json(const RateResult& result) {
  const auto& [asked, ratings, profile, geometry] = result;
  Json json;
  json["puzzle"] = ratings.puzzle;
  if (!is_default(*geometry)) write_geometry(json, *geometry);
  json["status"] = ratings.failure ? status_name(*ratings.failure) : "rated";
  if (asked.level) json["level"] = ratings.level ? Json(*ratings.level) : Json();
  if (asked.explainer) write_explainer(json, ratings.explainer);
  if (asked.depth) json["depth"] = ratings.depth ? Json(*ratings.depth) : Json();
  for (const BerthierNames& names : kBerthierScales) {
    if (!asked.berthier.contains(names.scale)) continue;
    const auto rated = ratings.berthier.find(names.scale);
    json[std::string(names.field)] = rated != ratings.berthier.end() && rated->second ? Json(*rated->second) : Json();
  }
  const auto measure = [](std::optional<double> value) { return value ? Json(rounded(*value, 1000)) : Json(); };
  if (asked.refutation_sum) json["refutation_sum"] = measure(ratings.refutation_sum);
  if (asked.dependency) json["dependency"] = measure(ratings.dependency);
  if (asked.human) write_human(json, ratings.human);
  if (profile) {
    const std::optional<PathSummary> path = ratings.profile ? ratings.profile->path : std::nullopt;
    write_costs(json, *profile, path);
    json["optimal"] = path && path->optimal;
  }
  if (!ratings.unsupported.empty()) json["unsupported"] = ratings.unsupported;
  for (const auto& [name, value] : ratings.features) json["features"][std::string(name)] = rounded(value, 1000);
  return json_line(json);
}

}  // namespace kempe::service
