#pragma once

// Rules that a caller brings as functions. They give whole steps, which reach the checker as they are, so that a false
// premise or a wrong argument is refuted like any other.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/solver/registry.hpp"

namespace kempe {

inline constexpr std::string_view kOwnGroup = "own";

struct OwnRule {
  std::string name;
  std::string summary;
  std::string before;  // a rule or group, or empty; as for a rule written as text
  std::string after;
  bool assumes_unique = false;
  std::function<std::vector<Step>(const Position&)> find;  // any thread may call it
};

// Conclusions that hold already are dropped. Its search throws InputError for one that no position could take.
Rule runnable(const OwnRule& own);

// As the other `select_rules`. Own rules are chosen and placed as those written as text are.
RuleSet select_rules(std::string_view list, const std::vector<language::TextRule>& written,
                     const std::vector<OwnRule>& own);

// As `make_step`, for a rule that may be an own one.
Step step_of(const Position& position, const Rule& rule, Deduction&& deduction);

}  // namespace kempe
