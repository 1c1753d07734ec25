#pragma once

// The rules that a request names. For service/ alone. Both functions throw InputError.

#include <vector>

#include "kempe/service/input.hpp"
#include "kempe/solver/registry.hpp"

namespace kempe::service {

std::vector<language::TextRule> written_rules(const RuleSources& sources);
RuleSet selected_rules(const RuleChoice& choice);

}  // namespace kempe::service
