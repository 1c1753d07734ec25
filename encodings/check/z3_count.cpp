#include "kempe/encodings/check/z3_count.hpp"

#include "kempe/encodings/check/premises.hpp"
#include "kempe/encodings/check/z3_relations.hpp"

namespace kempe {

SolutionCount count_with_z3(const Position& position, long limit, const Deadline& deadline) {
  return count_with_z3(position.geometry(), formula_of(position, deadline), limit, deadline);
}

SolutionCount count_with_z3(const Geometry& geometry, const Formula& formula, long limit, const Deadline& deadline) {
  // A context of its own keeps the order of solutions independent of the puzzles that this thread saw before.
  Z3Session session;
  z3::solver solver = solver_for(session, geometry, formula, deadline);
  SolutionCount found;
  while (found.count < limit && is_satisfiable(session.check(solver, deadline))) {
    Filling solution(geometry.cell_count(), kBlank);
    Clause another;
    for (const int variable : session.true_variables(solver.get_model(), formula.variables.size())) {
      const auto [cell, digit] = formula.variables[variable - 1];
      solution[cell] = digit;
      another.push_back(-variable);
    }
    solver.add(session.clause(another));
    if (++found.count <= 2) found.examples.push_back(solution);
  }
  return found;
}

}  // namespace kempe
