#include "kempe/app/ratings_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/sort_unique.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"

namespace kempe {
namespace {

std::string human_figures(const HumanPrediction& human) {
  if (human.is_stuck) return " human=stuck";
  return fmt::format(" human={} ({} to {}){}{}", clock_text(human.seconds), clock_text(human.interval.low),
                     clock_text(human.interval.high), human.grade.empty() ? "" : " grade=", excerpt(human.grade));
}

std::string human_words(const HumanPrediction& human) {
  if (human.outside.empty()) return human.reason;
  return fmt::format("{} Outside the fit: {}.", human.reason, fmt::join(human.outside, "; "));
}

}  // namespace

std::string_view unrated_words(Status failure) {
  if (failure == Status::kTimeout) return "timeout";
  return failure == Status::kNone ? "not rated: no solution" : "not rated: several solutions";
}

std::string ratings_text(const Ratings& ratings) {
  std::string text = ratings.puzzle;
  if (const std::optional<NamedRating>& rating = ratings.explainer) {
    text += fmt::format(" ED={}/{}/{}", rating_text(rating->er), rating_text(rating->ep), rating_text(rating->ed));
  }
  if (ratings.level) text += fmt::format(" level={}", *ratings.level);
  if (ratings.profile) {
    const std::optional<PathSummary>& path = ratings.profile->path;
    text += path ? fmt::format(" cost={:.10g} hardest_cost={:.10g}", path->cost, path->hardest_cost) : " cost=stuck";
  }
  if (ratings.depth) text += fmt::format(" depth={}", *ratings.depth);
  for (const BerthierNames& names : kBerthierScales) {
    const auto rated = ratings.berthier.find(names.scale);
    if (rated == ratings.berthier.end()) continue;
    text += fmt::format(" {}={}", names.sign, rated->second ? std::to_string(*rated->second) : "none");
  }
  if (ratings.refutation_sum) text += fmt::format(" refutation_sum={}", service::rounded(*ratings.refutation_sum, 100));
  if (ratings.dependency) text += fmt::format(" dependency={}", service::rounded(*ratings.dependency, 100));
  if (ratings.human) text += human_figures(*ratings.human);
  for (const auto& [name, value] : ratings.features) text += fmt::format(" {}={}", name, service::rounded(value, 100));
  if (ratings.failure) text.append(" ").append(unrated_words(*ratings.failure));
  if (ratings.human) text += " # " + human_words(*ratings.human);
  std::vector<std::string> reasons;
  for (const auto& [scale, reason] : ratings.unsupported) reasons.push_back(capitalised(reason) + '.');
  sort_unique(reasons);
  if (!reasons.empty()) text += fmt::format(" # {}", fmt::join(reasons, " "));
  text += '\n';
  return text;
}

}  // namespace kempe
