#include "kempe/encodings/check/decider.hpp"

#include <algorithm>
#include <cassert>

#include "kempe/core/candidate_set.hpp"
#include "kempe/encodings/check/linear_program.hpp"
#include "kempe/encodings/check/premises.hpp"
#include "kempe/encodings/check/relations.hpp"
#include "kempe/encodings/check/z3_count.hpp"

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

std::optional<Candidates> model_from(Z3Session& session, z3::solver solver, const Formula& formula,
                                     const Deadline& deadline) {
  if (!is_satisfiable(session.check(solver, deadline))) return std::nullopt;
  Candidates held;
  for (const int variable : session.true_variables(solver.get_model(), formula.variables.size())) {
    held.push_back(formula.variables[variable - 1]);
  }
  std::ranges::sort(held);
  return held;
}

// Has no limit but the deadline. A new context makes the model independent of earlier questions.
std::optional<Candidates> model_from_new_solver(const Formula& formula, const Deadline& deadline) {
  assert(formula.constraints.empty());
  Z3Session session;
  z3::solver solver = session.sat_solver();
  session.add(solver, formula.clauses, deadline);
  return model_from(session, solver, formula, deadline);
}

// The formula of the statements and the constraints, in which those of the constraints' cells that are among `spelt`
// have one of their candidates.
Formula constrained_formula(const Geometry& geometry, Statements statements, const std::vector<int>& constraints,
                            WideCells spelt, const Deadline& deadline) {
  WideCells cited;
  for (const int place : constraints) cited |= WideCells::from(cited_cells(geometry.definitions()[place]));
  for (const Statement& statement : statements) {
    if (!statement.all.empty() || statement.then.empty()) continue;
    const Cell cell = statement.then.front().cell;
    if (std::ranges::all_of(statement.then, [&](Candidate each) { return each.cell == cell; })) spelt.erase(cell);
  }
  std::vector<Candidates> whole_cells;
  for (const Cell cell : cited& spelt) whole_cells.push_back(candidates_in(cell, geometry.digits()));
  for (const Candidates& cell : whole_cells) statements.push_back(Statement::one_of(cell));
  Formula formula = formula_of(geometry, statements, deadline);
  formula.constraints = constraints;
  return formula;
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
  std::optional<Candidates> model = is_impossible ? std::nullopt : model_from_new_solver(formula, deadline);
  if (has_shape && !model) impossible_.add(shape_);
  return model;
}

std::optional<Candidates> Decider::find_model(const Formula& formula, const Deadline& deadline) {
  return quick_check(formula, deadline) == z3::unsat ? std::nullopt : model_from_new_solver(formula, deadline);
}

// A sum of many cages seldom needs more of their cells than that they are numbers, so Z3 is first asked with only the
// cells spelt out that the statements name.
std::optional<Candidates> Decider::find_model(const Geometry& geometry, const Statements& statements,
                                              const std::vector<int>& constraints, const Deadline& deadline) {
  if (constraints.empty()) return find_model(geometry, statements, deadline);
  WideCells named;
  for (const Statement& statement : statements) {
    for (const Candidate candidate : statement.all) named.insert(candidate.cell);
    for (const Candidate candidate : statement.then) named.insert(candidate.cell);
  }
  const Formula relaxed = constrained_formula(geometry, statements, constraints, named, deadline);
  if (relaxed.clauses.size() <= kLargeFormula) {
    const Scope scope(solver_);
    session_.add(solver_, relaxed.clauses, deadline);
    Relations(session_, solver_, geometry, relaxed).require_constraints();
    if (session_.quick_check(solver_, deadline) == z3::unsat) return std::nullopt;
  }
  const Formula whole =
      constrained_formula(geometry, statements, constraints, WideCells::below(geometry.cell_count()), deadline);
  Z3Session session;
  return model_from(session, solver_for(session, geometry, whole, deadline), whole, deadline);
}

bool Decider::has_model(const Formula& formula, const Deadline& deadline) {
  const z3::check_result quick = quick_check(formula, deadline);
  return quick == z3::unknown ? model_from_new_solver(formula, deadline).has_value() : quick == z3::sat;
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
  if (formula.clauses.size() > kLargeFormula) return z3::unknown;
  const Scope scope(solver_);
  session_.add(solver_, formula.clauses, deadline);
  return session_.quick_check(solver_, deadline);
}

}  // namespace kempe
