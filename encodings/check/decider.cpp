#include "kempe/encodings/check/decider.hpp"

#include <algorithm>

#include "kempe/core/candidate_set.hpp"
#include "kempe/encodings/check/cell_digits.hpp"
#include "kempe/encodings/check/linear_program.hpp"
#include "kempe/encodings/check/premises.hpp"
#include "kempe/encodings/check/z3_count.hpp"
#include "kempe/encodings/check/z3_relations.hpp"

namespace kempe {
namespace {

// What the solver is told while this lives, it forgets afterwards.
class Scope {
 public:
  explicit Scope(z3::solver& solver) : solver_(solver) { solver_.push(); }
  ~Scope() { Z3_solver_pop(solver_.ctx(), solver_, 1); }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

 private:
  z3::solver& solver_;
};

// Has no limit but the deadline. A new context makes the model independent of earlier questions.
std::optional<Candidates> model_from_new_solver(const Geometry& geometry, const Formula& formula,
                                                const Deadline& deadline) {
  Z3Session session;
  z3::solver solver = solver_for(session, geometry, formula, deadline);
  if (!is_satisfiable(session.check(solver, deadline))) return std::nullopt;
  Candidates held;
  for (const int variable : session.true_variables(solver.get_model(), formula.variables.size())) {
    held.push_back(formula.variables[variable - 1]);
  }
  std::ranges::sort(held);
  return held;
}

}  // namespace

std::optional<Candidates> Decider::find_model(const Geometry& geometry, const Statements& statements,
                                              const Deadline& deadline) {
  const bool has_shape = shape_.assign(geometry, statements);
  if (has_shape && impossible_.contains(shape_)) return std::nullopt;

  const Formula formula = formula_of(geometry, statements, deadline);
  const z3::check_result quick = quick_check(formula, deadline);
  const bool is_impossible =
      quick == z3::unsat || (quick == z3::unknown && is_impossible_by_counting(geometry, statements, deadline));
  std::optional<Candidates> model = is_impossible ? std::nullopt : model_from_new_solver(geometry, formula, deadline);
  if (has_shape && !model) impossible_.add(shape_);
  return model;
}

std::optional<Candidates> Decider::find_model(const Geometry& geometry, const Formula& formula,
                                              const Deadline& deadline) {
  return quick_check(formula, deadline) == z3::unsat ? std::nullopt
                                                     : model_from_new_solver(geometry, formula, deadline);
}

std::optional<Candidates> Decider::find_model(const Geometry& geometry, const Statements& statements,
                                              const std::vector<int>& constraints, const Deadline& deadline) {
  if (constraints.empty()) return find_model(geometry, statements, deadline);
  const std::vector<Candidates> cells = whole_cells_of(geometry, statements, constraints);
  Statements all = statements;
  for (const Candidates& cell : cells) all.push_back(Statement::one_of(cell));
  Formula formula = formula_of(geometry, all, deadline);
  formula.constraints = constraints;
  return model_from_new_solver(geometry, formula, deadline);
}

bool Decider::has_no_filling(const Geometry& geometry, const Statements& statements,
                             const std::vector<int>& constraints, const Deadline& deadline) {
  deadline.throw_if_passed();
  DigitsLeft left = digits_left(geometry, statements, constraints);
  if (unfillable_.covers(constraints, left)) return true;
  std::vector<Candidates> cells;
  for (const auto& [cell, digits] : left) cells.push_back(candidates_in(cell, digits));
  Formula formula = formula_of(geometry, one_of_each(cells), deadline);
  if (formula.clauses.size() > kLargeFormula) return false;
  formula.constraints = constraints;
  const Scope scope(solver_);
  session_.add(solver_, formula.clauses, deadline);
  Z3Relations(session_, solver_, geometry, formula).require_constraints();
  if (session_.quick_check(solver_, deadline) != z3::unsat) return false;
  unfillable_.add(constraints, std::move(left));
  return true;
}

bool Decider::has_model(const Geometry& geometry, const Formula& formula, const Deadline& deadline) {
  const z3::check_result quick = quick_check(formula, deadline);
  return quick == z3::unknown ? model_from_new_solver(geometry, formula, deadline).has_value() : quick == z3::sat;
}

long Decider::count_to_two(const Position& position, const Deadline& deadline) {
  const Formula formula = formula_of(position, deadline);
  if (formula.clauses.size() > kLargeFormula || !formula.constraints.empty()) {
    return count_with_z3(position.geometry(), formula, 2, deadline).count;
  }
  const Scope scope(solver_);
  session_.add(solver_, formula.clauses, deadline);
  z3::check_result result = session_.quick_check(solver_, deadline);
  if (result == z3::unsat) return 0;
  if (result == z3::sat) {
    Clause another = session_.true_variables(solver_.get_model(), formula.variables.size());
    for (int& literal : another) literal = -literal;
    solver_.add(session_.clause(another));
    result = session_.quick_check(solver_, deadline);
  }
  if (result == z3::unknown) return count_with_z3(position.geometry(), formula, 2, deadline).count;
  return result == z3::sat ? 2 : 1;
}

z3::check_result Decider::quick_check(const Formula& formula, const Deadline& deadline) {
  if (formula.clauses.size() > kLargeFormula || !formula.constraints.empty()) return z3::unknown;
  const Scope scope(solver_);
  session_.add(solver_, formula.clauses, deadline);
  return session_.quick_check(solver_, deadline);
}

}  // namespace kempe
