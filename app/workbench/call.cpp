#include "kempe/app/workbench/call.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/app/workbench/wire.hpp"
#include "kempe/service/notices.hpp"

namespace kempe::workbench {
namespace {

constexpr double kUsualSeconds = 60;
constexpr std::chrono::milliseconds kBetweenReports(100);

}  // namespace

service::GeometryChoice Call::geometry() const {
  return {.text = constrained(optional_text("geometry").value_or("classic")), .may_name_file = false};
}

std::optional<int> Call::size() const {
  const std::optional<int> fixed = geometry_spec(geometry()).size();
  const std::optional<long> asked = whole_number("size", kMinSize, kMaxSize);
  if (!asked) return std::nullopt;
  if (fixed.value_or(*asked) == *asked) return static_cast<int>(*asked);
  throw InputError(fmt::format("the size {} does not fit this geometry, which has {} digits", *asked, *fixed));
}

service::RuleChoice Call::rules() const {
  return {optional_text("rules").value_or("all"), {.text = optional_text("rule_text")}};
}

Play Call::play() const { return service::play({text("puzzle"), geometry(), texts("moves")}); }

Deadline Call::begin() {
  const double limit = std::min(seconds("timeout").value_or(kUsualSeconds), context_.most_seconds);
  const auto now = std::chrono::steady_clock::now();
  quiet_until_ = flag("progress") ? now : std::chrono::steady_clock::time_point::max();
  context_.send(kBegun, fmt::format("{}\n", limit));
  return Deadline::after(limit);
}

service::Progress Call::progress() {
  return [this](const std::string& words, std::optional<double> share) {
    const auto now = std::chrono::steady_clock::now();
    if (now < quiet_until_) return;
    // Without a share, the words name a stage, and would be wrong if the next ones were held back.
    if (share) quiet_until_ = now + kBetweenReports;
    context_.send(kProgress, service::progress_json(words, share));
  };
}

}  // namespace kempe::workbench
