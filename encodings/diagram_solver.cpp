// A diagram is a list of cell truths with nothing to conclude, so its clauses are those of a step's premises.

#include "kempe/encodings/diagram_solver.hpp"

#include <algorithm>
#include <limits>

#include "kempe/core/candidate_set.hpp"
#include "kempe/encodings/check/formula.hpp"
#include "kempe/encodings/check/z3_session.hpp"

namespace kempe {
namespace {

constexpr unsigned kNoLimit = std::numeric_limits<unsigned>::max();

}  // namespace

struct DiagramSolver::State {
  Z3Session session;
  z3::solver solver = session.quick_solver();
  Candidates variables;  // sorted

  void add(const Clause& clause) { solver.add(session.clause(clause)); }

  // Nothing if the diagram lacks one of the marks.
  std::optional<Clause> variables_of(const Candidates& marks) const {
    const auto order = [](Candidate each) { return each.cell * kMaxSize + each.digit; };
    Clause numbers;
    for (const Candidate mark : marks) {
      const auto known = std::ranges::lower_bound(variables, order(mark), {}, order);
      if (known == variables.end() || *known != mark) return std::nullopt;
      numbers.push_back(static_cast<int>(known - variables.begin()) + 1);
    }
    return numbers;
  }

  // The bounded try comes first, since it needs no clock.
  z3::check_result check(const Clause& held, const Deadline& deadline) {
    deadline.throw_if_passed();
    const z3::check_result quick = session.quick_check(solver, deadline, held);
    if (quick != z3::unknown) return quick;
    solver.set("max_conflicts", kNoLimit);
    const z3::check_result result = session.check(solver, deadline, held);
    solver.set("max_conflicts", kQuickConflicts);
    return result;
  }
};

DiagramSolver::DiagramSolver() : state_(std::make_unique<State>()) { state_->solver.push(); }

DiagramSolver::~DiagramSolver() = default;

void DiagramSolver::load(const Diagram& diagram) {
  std::vector<Candidates> truths;
  for (const Cell cell : diagram.cells()) truths.push_back(candidates_in(cell, diagram.marks[cell]));
  Formula formula = formula_of(*diagram.geometry, one_of_each(truths));
  state_->solver.pop();
  state_->solver.push();
  state_->variables = std::move(formula.variables);
  for (const Clause& clause : formula.clauses) state_->add(clause);
}

void DiagramSolver::forbid(const Candidates& marks) {
  std::optional<Clause> clause = state_->variables_of(marks);
  if (!clause) return;
  for (int& literal : *clause) literal = -literal;
  state_->add(*clause);
}

bool DiagramSolver::has_filling_with(const Candidates& marks, const Deadline& deadline) {
  const std::optional<Clause> held = state_->variables_of(marks);
  return held && is_satisfiable(state_->check(*held, deadline));
}

std::optional<Candidates> DiagramSolver::filling(const Deadline& deadline) {
  if (!is_satisfiable(state_->check({}, deadline))) return std::nullopt;
  Candidates held;
  for (const int variable : state_->session.true_variables(state_->solver.get_model(), state_->variables.size())) {
    held.push_back(state_->variables[variable - 1]);
  }
  return held;
}

}  // namespace kempe
