#include "kempe/encodings/contradiction.hpp"

#include <cstddef>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "kempe/encodings/check/premises.hpp"
#include "kempe/encodings/check/z3_relations.hpp"

namespace kempe {
namespace {

// Shrinks a set of literals that contradict the clauses until each is needed.
class CoreFinder {
 public:
  CoreFinder(const Geometry& geometry, const Formula& formula, const Deadline& deadline)
      : solver_(solver_for(session_, geometry, formula, deadline)), deadline_(deadline) {}

  void require(int literal) { solver_.add(session_.literal(literal)); }

  // If the literals contradict the clauses, keeps those that Z3 used.
  bool reduce(Clause& literals) {
    if (is_satisfiable(session_.check(solver_, deadline_, literals))) return false;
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

Contradiction find_contradiction(const Position& position, const Deadline& deadline) {
  const Geometry& geometry = position.geometry();
  const Formula empty_grid =
      formula_of(Position(position.shared_geometry(), Filling(geometry.cell_count(), kBlank)), deadline);
  const auto variable = [&](Candidate candidate) { return candidate.cell * geometry.size() + candidate.digit + 1; };
  Clause givens;
  Clause progress;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (!position.is_filled(cell)) continue;
    (position.is_given(cell) ? givens : progress).push_back(variable({cell, position.filling()[cell]}));
  }
  for (const Candidate candidate : position.deleted()) progress.push_back(-variable(candidate));

  CoreFinder finder(geometry, empty_grid, deadline);
  const bool blames_givens = finder.reduce(givens);
  if (!blames_givens) {
    // If givens could be dropped, a right digit that they force would stay in their place.
    for (const int given : givens) finder.require(given);
    if (!finder.reduce(progress)) throw std::logic_error("a position with a solution has no contradiction");
  }
  Clause& core = blames_givens ? givens : progress;
  finder.minimise(core);

  Contradiction found;
  for (const int literal : core) {
    const Candidate candidate = empty_grid.variables[std::abs(literal) - 1];
    Candidates& filled = position.is_given(candidate.cell) ? found.givens : found.placed;
    (literal < 0 ? found.deleted : filled).push_back(candidate);
  }
  return found;
}

}  // namespace kempe
