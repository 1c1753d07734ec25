#include "kempe/encodings/check/z3_session.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace kempe {

const z3::expr& Z3Session::literal(int number) {
  const auto variable = static_cast<std::size_t>(std::abs(number));
  while (literals_.size() < 2 * variable) {
    const z3::expr fresh =
        context_.constant(context_.int_symbol(static_cast<int>(literals_.size() / 2)), context_.bool_sort());
    literals_.push_back(fresh);
    literals_.push_back(!fresh);
  }
  return literals_[2 * variable - (number > 0 ? 2 : 1)];
}

z3::expr Z3Session::clause(const Clause& literals) {
  if (literals.empty()) return context_.bool_val(false);
  if (literals.size() == 1) return literal(literals.front());
  std::vector<Z3_ast> terms(literals.size());
  std::ranges::transform(literals, terms.begin(), [&](int number) -> Z3_ast { return literal(number); });
  return {context_, Z3_mk_or(context_, static_cast<unsigned>(terms.size()), terms.data())};
}

z3::solver Z3Session::quick_solver() {
  z3::solver solver(context_, z3::solver::simple());
  solver.set("max_conflicts", kQuickConflicts);
  solver.set("relevancy", 0U);
  solver.set("ctrl_c", false);
  return solver;
}

z3::solver Z3Session::sat_solver(const std::vector<Clause>& clauses) {
  z3::solver solver(context_, "QF_FD");
  for (const Clause& literals : clauses) solver.add(clause(literals));
  return solver;
}

std::vector<int> Z3Session::true_variables(const z3::model& model, std::size_t count) {
  std::vector<int> variables;
  for (int variable = 1; variable <= static_cast<int>(count); ++variable) {
    if (holds(model, variable)) variables.push_back(variable);
  }
  return variables;
}

z3::check_result check_until(z3::solver& solver, const Deadline& deadline, const z3::expr_vector& assumptions) {
  solver.set("ctrl_c", false);  // Z3 would otherwise swallow the signal and answer `unknown`
  if (const std::optional<double> seconds = deadline.seconds_left()) {
    if (*seconds == 0) return z3::unknown;
    solver.set("timeout", static_cast<unsigned>(std::min(std::ceil(*seconds * 1000), 2e9)));
  }
  return assumptions.empty() ? solver.check() : solver.check(assumptions);
}

z3::check_result check_until(z3::solver& solver, const Deadline& deadline) {
  return check_until(solver, deadline, z3::expr_vector(solver.ctx()));
}

bool is_satisfiable(z3::check_result result) {
  if (result == z3::unknown) throw TimedOut();
  return result == z3::sat;
}

}  // namespace kempe
