#include "kempe/app/ratings_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/text.hpp"

namespace kempe {
namespace {

std::string_view unrated_words(Status failure) {
  if (failure == Status::kTimeout) return "timeout";
  return failure == Status::kNone ? "not rated: no solution" : "not rated: several solutions";
}

std::string human_words(const HumanPrediction& human) {
  if (human.outside.empty()) return human.reason;
  return fmt::format("{} Outside the fit: {}.", human.reason, fmt::join(human.outside, "; "));
}

}  // namespace

std::string ratings_text(const Ratings& ratings) {
  std::string text = ratings.puzzle;
  if (ratings.explainer) text += serate_text(" ED=%r/%p/%d", {}, *ratings.explainer);
  if (ratings.level) text += fmt::format(" level={}", *ratings.level);
  if (ratings.depth) text += fmt::format(" depth={}", *ratings.depth);
  if (const std::optional<HumanPrediction>& human = ratings.human) {
    text += fmt::format(" human={} ({} to {})", clock_text(human->seconds), clock_text(human->interval.low),
                        clock_text(human->interval.high));
  }
  for (const auto& [name, value] : ratings.features) text += fmt::format(" {}={}", name, service::rounded(value, 100));
  if (ratings.failure) text.append(" ").append(unrated_words(*ratings.failure));
  if (ratings.human) text += " # " + human_words(*ratings.human);
  text += '\n';
  return text;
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
