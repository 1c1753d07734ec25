#include "kempe/encodings/query_export.hpp"

#include <cstdlib>
#include <iterator>

#include <fmt/format.h>

#include "kempe/core/text.hpp"

namespace kempe {

std::string to_smtlib(const RuleQuery& query, std::string_view title, std::string_view status,
                      const Deadline& deadline) {
  const Circuit& circuit = query.rule().circuit();
  const auto name = [&](Bit bit) {
    const std::string& own = circuit.names()[std::abs(bit) - 1];
    const std::string symbol = own.empty() ? fmt::format("g{}", std::abs(bit)) : fmt::format("|{}|", own);
    return bit > 0 ? symbol : fmt::format("(not {})", symbol);
  };
  std::string text;
  for (const std::string_view line : tokens(title, "\n")) text += fmt::format("; {}\n", line);
  text += query.goal() == RuleQuery::Goal::kMatch
              ? "; unsat: no solvable position meets the conditions, so the rule is vacuous.\n"
              : "; unsat: no solution contradicts a conclusion. sat: a model is a counterexample.\n";
  text += "; The clauses include counting lemmas and symmetry breaking";
  if (query.rule().form().assumes_unique) text += ", and end with the closed fillings that one solution rules out";
  text += fmt::format(".\n(set-logic QF_UF)\n(set-info :status {})\n", status);
  for (Bit bit = 1; bit <= std::ssize(circuit.names()); ++bit) {
    text += fmt::format("(declare-const {} Bool)\n", name(bit));
  }
  for (DeadlinePoll poll(deadline); const Bits& clause : circuit.clauses()) {
    poll.tick();
    std::string literals;
    for (const Bit bit : clause) literals += ' ' + name(bit);
    text += clause.size() == 1 ? fmt::format("(assert{})\n", literals) : fmt::format("(assert (or{}))\n", literals);
  }
  return text + "(check-sat)\n";
}

}  // namespace kempe
