#include "kempe/app/ratings.hpp"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"

namespace kempe {
namespace {

double rounded(double value, double parts) { return std::round(value * parts) / parts; }

std::string_view failure_words(Status failure) {
  if (failure == Status::kTimeout) return "timeout";
  return failure == Status::kNone ? "not rated: no solution" : "not rated: several solutions";
}

std::string human_words(const HumanPrediction& human) {
  if (human.outside.empty()) return human.reason;
  return fmt::format("{} Outside the fit: {}.", human.reason, fmt::join(human.outside, "; "));
}

void write_explainer(Json& json, const std::optional<ExplainerRating>& rating) {
  for (const char* name : {"er", "ep", "ed", "hardest"}) json[name] = nullptr;
  if (!rating) return;
  json["er"] = rating->er / 10.0;
  json["ep"] = rating->ep / 10.0;
  json["ed"] = rating->ed / 10.0;
  if (!rating->hardest.empty()) json["hardest"] = rating->hardest;
}

void write_human(Json& json, const std::optional<HumanPrediction>& human) {
  json["human_seconds"] = nullptr;
  if (!human) return;
  json["human_seconds"] = rounded(human->seconds, 10);
  json["human_interval"] = {rounded(human->interval.low, 10), rounded(human->interval.high, 10)};
  json["human_stratum"] = stratum_name(human->stratum);
  json["human_reason"] = human->reason;
  json["human_outside"] = human->outside;
}

}  // namespace

std::string ratings_text(const Ratings& ratings) {
  std::string text = ratings.puzzle;
  if (ratings.explainer) text += serate_text(" ED=%r/%p/%d", {}, *ratings.explainer);
  if (ratings.level) text += fmt::format(" level={}", level_name(*ratings.level));
  if (ratings.depth) text += fmt::format(" depth={}", *ratings.depth);
  if (const std::optional<HumanPrediction>& human = ratings.human) {
    text += fmt::format(" human={} ({} to {})", clock_text(human->seconds), clock_text(human->interval.low),
                        clock_text(human->interval.high));
  }
  for (const auto& [name, value] : ratings.features) text += fmt::format(" {}={}", name, rounded(value, 100));
  if (ratings.failure) text.append(" ").append(failure_words(*ratings.failure));
  if (ratings.human) text += " # " + human_words(*ratings.human);
  text += '\n';
  return text;
}

Json ratings_json(const Ratings& ratings, Scales asked) {
  Json json;
  json["puzzle"] = ratings.puzzle;
  if (!ratings.geometry.empty()) json["geometry"] = ratings.geometry;
  json["status"] = ratings.failure ? status_name(*ratings.failure) : "rated";
  if (asked.level) json["level"] = ratings.level ? Json(level_name(*ratings.level)) : Json();
  if (asked.explainer) write_explainer(json, ratings.explainer);
  if (asked.depth) json["depth"] = ratings.depth ? Json(*ratings.depth) : Json();
  if (asked.human) write_human(json, ratings.human);
  for (const auto& [name, value] : ratings.features) json["features"][name] = rounded(value, 1000);
  return json;
}

std::string serate_text(std::string_view format, std::string_view puzzle, const ExplainerRating& rating) {
  std::string text;
  for (std::size_t at = 0; at < format.size(); ++at) {
    if (format[at] != '%') {
      text += format[at];
      continue;
    }
    switch (++at < format.size() ? format[at] : '\0') {
      case 'g':
        text += puzzle;
        break;
      case 'r':
        text += rating_text(rating.er);
        break;
      case 'p':
        text += rating_text(rating.ep);
        break;
      case 'd':
        text += rating_text(rating.ed);
        break;
      case 'R':
        text += rating.hardest;
        break;
      case 't':
        text += '\t';
        break;
      case 'l':
        text += '\n';
        break;
      case '%':
        text += '%';
        break;
      default:
        throw InputError(fmt::format("--format has no field '{}'; it has %g %r %p %d %R %t %l and %%",
                                     excerpt(format.substr(at - 1, 2))));
    }
  }
  return text;
}

}  // namespace kempe
