#pragma once

// Private to encodings/. Linears and tables as Z3 terms, straight from their definitions. A sum is arithmetic: each
// cell has a number, which the candidate that holds in it fixes.

#include <map>
#include <span>
#include <vector>

#include "kempe/encodings/check/formula.hpp"
#include "kempe/encodings/check/z3_session.hpp"

namespace kempe {

// What it adds to the solver goes with the formula's clauses, whose variables it uses.
class Z3Relations {
 public:
  Z3Relations(Z3Session& session, z3::solver& solver, const Geometry& geometry, const Formula& formula);

  // Adds the formula's constraints. Each of their cells must have a clause that one of its variables holds, or else no
  // variable. Then it counts as any number in range, and its tables are left out, so that a model may be false.
  void require_constraints();

  // That the part holds, if the cells that `fixed` fills have those digits. It may be empty.
  z3::expr holds(const Linear& linear, const Filling& fixed = {});
  z3::expr holds(const FillingTable& table, const Filling& fixed = {});

 private:
  z3::expr holds(Candidate candidate, const Filling& fixed);
  z3::expr one_holds(std::span<const Cell> cells, std::span<const Digit> digits, const Filling& fixed = {});
  z3::expr number(Cell cell);
  z3::expr sum_of(std::span<const Cell> cells);
  void add_house_sum(House house, const WideCells& filled);
  void add_digit_counts(const std::vector<Cell>& cells);

  Z3Session& session_;
  z3::context& context_;
  z3::solver& solver_;
  const Geometry& geometry_;
  const Formula& formula_;
  std::vector<std::map<Digit, int>> variables_;  // of each cell
  std::map<Cell, z3::expr> numbers_;
  int names_ = 0;
};

// A new solver that has been told the formula, with its constraints. Throws TimedOut.
z3::solver solver_for(Z3Session& session, const Geometry& geometry, const Formula& formula, const Deadline& deadline);

}  // namespace kempe
