#pragma once

#include <string>
#include <string_view>

#include "kempe/encodings/prove/rule_query.hpp"

namespace kempe {

// The query as it stands, for other solvers. `status` is sat, unsat or unknown.
std::string to_smtlib(const RuleQuery& query, std::string_view title, std::string_view status,
                      const Deadline& deadline);

}  // namespace kempe
