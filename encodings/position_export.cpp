#include "kempe/encodings/position_export.hpp"

#include <cstdlib>
#include <iterator>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/words.hpp"
#include "kempe/encodings/check/premises.hpp"

namespace kempe {

std::string to_dimacs(const Position& position) {
  const Formula formula = formula_of(position);
  std::string text = "c Each line 'var NUMBER CANDIDATE' names a variable.\n";
  const auto out = std::back_inserter(text);
  for (std::size_t i = 0; i < formula.variables.size(); ++i) {
    fmt::format_to(out, "c var {} {}\n", i + 1, candidate_name(position.geometry(), formula.variables[i]));
  }
  fmt::format_to(out, "p cnf {} {}\n", formula.variables.size(), formula.clauses.size());
  for (const Clause& clause : formula.clauses) {
    for (const int literal : clause) fmt::format_to(out, "{} ", literal);
    text += "0\n";
  }
  return text;
}

std::string to_smtlib(const Position& position) {
  const Formula formula = formula_of(position);
  std::string text = "; The constant r5c7=3 says that row 5, column 7 holds 3.\n(set-logic QF_UF)\n";
  const auto out = std::back_inserter(text);
  std::vector<std::string> names;
  for (const Candidate candidate : formula.variables) {
    names.push_back(candidate_name(position.geometry(), candidate));
    fmt::format_to(out, "(declare-const {} Bool)\n", names.back());
  }
  for (const Clause& clause : formula.clauses) {
    std::vector<std::string> literals;
    for (const int literal : clause) {
      const std::string& name = names[std::abs(literal) - 1];
      literals.push_back(literal > 0 ? name : fmt::format("(not {})", name));
    }
    if (literals.size() >= 2) {  // the standard's `or` takes two or more
      fmt::format_to(out, "(assert (or {}))\n", fmt::join(literals, " "));
    } else {
      fmt::format_to(out, "(assert {})\n", literals.empty() ? "false" : literals.front());
    }
  }
  return text + "(check-sat)\n";
}

}  // namespace kempe
