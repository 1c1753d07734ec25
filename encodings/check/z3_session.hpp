#pragma once

// Private to encodings/: nothing else can include Z3.

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include <z3++.h>

#include "kempe/core/deadline.hpp"
#include "kempe/encodings/check/formula.hpp"

namespace kempe {

// Watching the clock takes a thread, which costs more than most small problems do. This bound on the dead ends of Z3's
// search, which it calls conflicts, stands in for the clock.
inline constexpr unsigned kQuickConflicts = 2000;

// So many clauses take long to load and to clear away, and even a few dead ends among them take long.
inline constexpr std::size_t kLargeFormula = 50'000;

// A Z3 context with numbered Boolean variables. Its solvers stay usable after a deadline has stopped them. If Z3 runs
// out of memory, any use of it throws std::bad_alloc.
class Z3Session {
 public:
  Z3Session();

  z3::context& context() { return context_; }
  const z3::expr& literal(int number);
  z3::expr clause(const Clause& literals);

  // Z3's SMT core, which also knows the reals.
  z3::solver smt_solver();
  // The same, to keep and reuse by push and pop. It answers `unknown` after kQuickConflicts.
  z3::solver quick_solver();
  // Z3's SAT core. It is several times faster on whole grids.
  z3::solver sat_solver();
  // Throws TimedOut, since a large grid takes seconds.
  void add(z3::solver& solver, std::span<const Clause> clauses, const Deadline& deadline);

  // Whether the solver's clauses and the assumed literals can all hold. Gives `unknown` once the deadline has passed.
  z3::check_result check(z3::solver& solver, const Deadline& deadline, const Clause& assumed = {});
  // For a quick solver. It stops if the deadline is cancelled, but does not watch the clock.
  z3::check_result quick_check(z3::solver& solver, const Deadline& deadline, const Clause& assumed = {});

  // Whether the variable is true in the model.
  bool holds(const z3::model& model, int variable) { return model.eval(literal(variable), true).is_true(); }
  // Those of the variables from 1 to `count` that are.
  std::vector<int> true_variables(const z3::model& model, std::size_t count);

 private:
  // Nothing if it was interrupted.
  std::optional<z3::check_result> check_within(std::optional<double> seconds, z3::solver& solver,
                                               const Deadline& deadline, const Clause& assumed);
  std::vector<Z3_ast> terms_of(const Clause& literals);

  std::unique_ptr<std::remove_pointer_t<Z3_context>, decltype(&Z3_del_context)> owned_;
  z3::scoped_context borrowed_{owned_.get()};
  z3::context& context_ = borrowed_();
  double seconds_to_clear_ = 0;     // what large formulas will cost at the end, which must come before the deadline
  std::vector<z3::expr> literals_;  // each variable, then its negation
};

// For callers that cannot go on without an answer. Throws TimedOut.
bool is_satisfiable(z3::check_result result);

}  // namespace kempe
