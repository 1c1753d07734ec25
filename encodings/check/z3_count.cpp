#include "kempe/encodings/check/z3_count.hpp"

#include <algorithm>
#include <cstdlib>

#include "kempe/encodings/check/clauses.hpp"
#include "kempe/encodings/check/z3_session.hpp"

namespace kempe {
namespace {

// Shrinks a set of literals that contradict the clauses until each is needed.
class CoreFinder {
 public:
  CoreFinder(const Clauses& formula, const Deadline& deadline)
      : solver_(session_.sat_solver(formula.clauses)), deadline_(deadline) {}

  // If the literals conflict, keeps those that Z3 used.
  bool reduce(Clause& literals) {
    z3::expr_vector assumptions(session_.context());
    for (const int literal : literals) assumptions.push_back(session_.literal(literal));
    if (is_satisfiable(check_until(solver_, deadline_, assumptions))) return false;
    const z3::expr_vector core = solver_.unsat_core();
    std::erase_if(literals, [&](int literal) {
      for (const z3::expr& used : core) {
        if (z3::eq(used, session_.literal(literal))) return false;
      }
      return true;
    });
    return true;
  }

  // A needed literal is in every core, so the ones already passed keep their places.
  void minimise(Clause& literals) {
    for (std::size_t needed = 0; needed < literals.size();) {
      Clause rest = literals;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(needed));
      if (reduce(rest)) {
        literals = rest;
      } else {
        ++needed;
      }
    }
  }

 private:
  Z3Session session_;
  z3::solver solver_;
  const Deadline& deadline_;
};

}  // namespace

SolutionCount count_with_z3(const Position& position, long limit, const Deadline& deadline) {
  // A context of its own keeps the order of solutions independent of the puzzles that this thread saw before.
  Z3Session session;
  const Clauses formula = encode(position);
  z3::solver solver = session.sat_solver(formula.clauses);
  SolutionCount found;
  while (found.count < limit && is_satisfiable(check_until(solver, deadline))) {
    Filling solution(position.geometry().cell_count(), kBlank);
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

Conflict find_conflict(const Position& position, const Deadline& deadline) {
  const Geometry& geometry = position.geometry();
  const Clauses empty_grid = encode(Position(position.shared_geometry(), Filling(geometry.cell_count(), kBlank)));
  const auto variable = [&](Candidate candidate) { return candidate.cell * geometry.size() + candidate.digit + 1; };
  Clause givens;
  Clause all;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (position.is_given(cell)) givens.push_back(variable({cell, position.givens()[cell]}));
    if (position.is_filled(cell)) all.push_back(variable({cell, position.filling()[cell]}));
  }
  for (const Candidate candidate : position.deleted()) all.push_back(-variable(candidate));

  CoreFinder finder(empty_grid, deadline);
  Clause& core = finder.reduce(givens) ? givens : all;
  if (&core == &all && !finder.reduce(all)) throw std::logic_error("a position with a solution has no conflict");
  finder.minimise(core);

  Conflict conflict;
  for (const int literal : core) {
    const Candidate candidate = empty_grid.variables[std::abs(literal) - 1];
    Candidates& filled = position.is_given(candidate.cell) ? conflict.givens : conflict.placed;
    (literal < 0 ? conflict.deleted : filled).push_back(candidate);
  }
  return conflict;
}

std::string z3_version() { return Z3_get_full_version(); }

}  // namespace kempe
