#pragma once

#include <string>
#include <string_view>

#include "kempe/core/step.hpp"

namespace kempe {

// The checker builds each reason that comes with a counter-model from one of these, and no other reason.
inline constexpr std::string_view kNotRuledOut = " not rule out ";
inline constexpr std::string_view kNotForced = " not force ";
inline constexpr std::string_view kDoesNotFollow = " does not follow from what it cites";

// Whether the checker found a counter-model. It may be the empty set, so `counter_model` alone does not tell.
inline bool has_counter_model(const Check& check) {
  const auto says = [&](std::string_view words) { return check.reason.find(words) != std::string::npos; };
  return check.verdict == Verdict::kRefuted && (says(kNotRuledOut) || says(kNotForced) || says(kDoesNotFollow));
}

}  // namespace kempe
