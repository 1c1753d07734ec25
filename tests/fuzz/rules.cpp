// Rules as text.

#include "fuzz/harness.hpp"
#include "kempe/rules/language/parser.hpp"

namespace kempe::fuzz {
namespace {

using namespace language;

// What the matcher and the prover rely on.
void check(const Form& form) {
  require(!form.conclusions.empty(), "a rule concludes something");
  require(form.variables.size() <= kMostVariables && form.conditions.size() <= kMostConditions, "a rule is bounded");
  for (const TermId id : form.parts()) {
    const Term& term = form.terms[id];
    require(term.left < id && term.right < id, "operands come before their users");
    require(term.op != Op::kVariable || term.number < std::ssize(form.variables), "a variable is declared");
  }
  for (const TermId id : form.conditions) require(form.terms[id].sort == Sort::kCondition, "a condition is no set");
  for (const DrawnCell& cell : form.diagram) {
    require(form.variables.at(cell.variable).kind == Kind::kDrawn, "a diagram names its own variables");
  }
}

bool read(const std::string& text) {
  return accepts([&] {
    for (const TextRule& rule : parse_rules(text, "fuzz.rule")) {
      require(!rule.name.empty() && !rule.forms.empty(), "a rule has a name and a form");
      for (const Form& form : rule.forms) check(form);
    }
  });
}

}  // namespace

Harness rules() {
  return {read,
          {"version 1\n# A set.\nrule naked-set for n in 1..3, m in n..n + 1\n after singles\n house h\n cells[n] cs\n"
           " digits[m - 1] ds\n when cs within h and candidates(cs) within ds\n then remove ds from h - cs\n",
           "rule a\n assume unique\n before fish\n cell a, b\n digit x\n rows[2] rs\n column c\n block k\n band t\n"
           " when distinct(a, b) and (sees(a, b) or not open({a, b})) and count(places(x, rs & c)) + 1 <= 3\n"
           " and overlap(rs + k) = {} and others(x) != candidates(t)\n then place x in a and remove x from peers(b)\n",
           "rule drawn\n diagram\n a . | b\n ----+--\n a .. | c\n end\n stack s\n when 2 > count(a & s)\n"
           " then remove candidates(a) from c\nrule b cell a digit x then place x in a"}};
}

}  // namespace kempe::fuzz
