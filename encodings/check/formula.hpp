#pragma once

// The one encoding. Every question of the checker is whether some statements about candidates can hold together.

#include <span>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/geometry.hpp"

namespace kempe {

// No statement may name any other candidate.
inline bool is_in_grid(const Geometry& geometry, Candidate candidate) {
  return candidate.cell >= 0 && candidate.cell < geometry.cell_count() && candidate.digit >= 0 &&
         candidate.digit < geometry.size();
}

// If all of `all` hold, one of `then` holds. It views lists that must outlive it.
struct Statement {
  std::span<const Candidate> all;
  std::span<const Candidate> then;

  static Statement one_of(std::span<const Candidate> candidates) { return {{}, candidates}; }
  static Statement not_all_of(std::span<const Candidate> candidates) { return {candidates, {}}; }
  static Statement holds(const Candidate& candidate) { return one_of({&candidate, 1}); }
  static Statement fails(const Candidate& candidate) { return not_all_of({&candidate, 1}); }
};
using Statements = std::vector<Statement>;

// That one candidate of each list holds.
Statements one_of_each(const std::vector<Candidates>& lists);
// The cells of which some statement says that one of their own candidates holds.
WideCells cells_with_a_digit(const Statements& statements);

using Clause = std::vector<int>;  // variables count from 1; a negative number denies one

struct Formula {
  Candidates variables;  // variable i + 1 says that variables[i] holds
  std::vector<Clause> clauses;
  std::vector<int> constraints;  // places in the geometry's list of those whose linears and tables hold too
  WideCells filled;              // the cells that hold one of their variables in every model
};

// A variable for each candidate that the statements name, in the order of mention. A clause for each statement, in
// their order, and then a clause for each two variables that conflict. Throws TimedOut.
Formula formula_of(const Geometry& geometry, const Statements& statements, const Deadline& deadline = {});

}  // namespace kempe
