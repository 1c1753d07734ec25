#include "kempe/encodings/position_export.hpp"

#include <cstdlib>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/words.hpp"
#include "kempe/encodings/check/premises.hpp"

namespace kempe {

std::string to_dimacs(const Position& position, const Deadline& deadline) {
  const Formula formula = formula_of(position, deadline);
  std::string text = "c Each line 'var NUMBER CANDIDATE' names a variable.\n";
  for (std::size_t i = 0; i < formula.variables.size(); ++i) {
    text += fmt::format("c var {} {}\n", i + 1, candidate_name(position.geometry(), formula.variables[i]));
  }
  text += fmt::format("p cnf {} {}\n", formula.variables.size(), formula.clauses.size());
  for (DeadlinePoll poll(deadline); const Clause& clause : formula.clauses) {
    poll.tick();
    for (const int literal : clause) text += fmt::format("{} ", literal);
    text += "0\n";
  }
  return text;
}

std::string to_smtlib(const Position& position, const Deadline& deadline) {
  const Formula formula = formula_of(position, deadline);
  std::string text = "; The constant r5c7=3 says that row 5, column 7 holds 3.\n(set-logic QF_UF)\n";
  std::vector<std::string> names;
  for (const Candidate candidate : formula.variables) {
    names.push_back(candidate_name(position.geometry(), candidate));
    text += fmt::format("(declare-const {} Bool)\n", names.back());
  }
  for (DeadlinePoll poll(deadline); const Clause& clause : formula.clauses) {
    poll.tick();
    std::vector<std::string> literals;
    for (const int literal : clause) {
      const std::string& name = names[std::abs(literal) - 1];
      literals.push_back(literal > 0 ? name : fmt::format("(not {})", name));
    }
    if (literals.size() >= 2) {  // the standard's `or` takes two or more
      text += fmt::format("(assert (or {}))\n", fmt::join(literals, " "));
    } else {
      text += fmt::format("(assert {})\n", literals.empty() ? "false" : literals.front());
    }
  }
  return text + "(check-sat)\n";
}

}  // namespace kempe
