#pragma once

// Private to encodings/: nothing else can include Z3.

#include <vector>

#include <z3++.h>

#include "kempe/core/deadline.hpp"
#include "kempe/encodings/check/formula.hpp"

namespace kempe {

// Z3's clock is a thread, which costs more than most small problems do. This bound stands in for it.
inline constexpr unsigned kQuickConflicts = 2000;

// A Z3 context with numbered Boolean variables.
class Z3Session {
 public:
  z3::context& context() { return context_; }
  const z3::expr& literal(int number);
  z3::expr clause(const Clause& literals);

  // A solver to keep and reuse by push and pop. It answers `unknown` after kQuickConflicts.
  z3::solver quick_solver();
  // Z3's SAT core with these clauses. It is several times faster on whole grids than its SMT core.
  z3::solver sat_solver(const std::vector<Clause>& clauses = {});

  // Whether the variable is true in the model.
  bool holds(const z3::model& model, int variable) { return model.eval(literal(variable), true).is_true(); }
  // Those of the variables from 1 to `count` that are.
  std::vector<int> true_variables(const z3::model& model, std::size_t count);

 private:
  z3::context context_;
  std::vector<z3::expr> literals_;  // each variable, then its negation
};

// Gives `unknown` once the deadline has passed.
z3::check_result check_until(z3::solver& solver, const Deadline& deadline, const z3::expr_vector& assumptions);
z3::check_result check_until(z3::solver& solver, const Deadline& deadline);

// For callers that cannot go on without an answer. Throws TimedOut.
bool is_satisfiable(z3::check_result result);

}  // namespace kempe
