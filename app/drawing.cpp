#include "kempe/app/drawing.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "kempe/picture/page.hpp"

namespace kempe {
namespace {

// The words of a nested net can fill many pages, and SVG programs refuse a picture that tall.
std::string shortened(const std::string& words) {
  constexpr std::size_t kLongest = 4000;
  if (words.size() <= kLongest) return words;
  return words.substr(0, std::min(kLongest, words.rfind(' ', kLongest))) + " ... (--json has the whole text)";
}

std::string step_picture(const Position& position, long number, const CheckedStep& checked, const DrawOrder& order) {
  const auto& [step, check] = checked;
  PictureOptions options = order.picture;
  if (!order.is_bare) {
    options.title = fmt::format("{}. {}", number, step.rule.empty() ? "step" : step.rule);
    if (check.verdict != Verdict::kSkipped) options.title += fmt::format(" [{}]", verdict_name(check.verdict));
    options.caption = fmt::format("{}\n{}\n{}", shortened(plain_words(step)), shortened(step.eureka),
                                  failure_words(position.geometry(), check));
  }
  return draw_picture(position, step, options);
}

}  // namespace

void draw_steps(const StepList& list, const DrawOrder& order, Checker& checker, const Deadline& deadline,
                const std::function<void(const Drawing&)>& take) {
  if (order.first == 0) take({.svg = draw_picture(list.start, {}, order.picture)});
  Position position = list.start;
  for (long number = 1; number <= std::min(order.last, std::ssize(list.steps)); ++number) {
    const Step& step = list.steps[number - 1].step;
    if (number >= order.first) {
      const CheckedStep checked = {step, order.check ? checker.check(position, step, deadline) : Check()};
      take({number, checked, step_picture(position, number, checked, order)});
    }
    if (list.is_path) position.apply(step);
  }
}

}  // namespace kempe
