#pragma once

// Linears and tables as clauses, for solvers that have no arithmetic. Each new variable is a gate, which the candidates
// fix, so the number of models stays the same.

#include <functional>
#include <vector>

#include "kempe/encodings/check/formula.hpp"
#include "kempe/encodings/prove/circuit.hpp"

namespace kempe {

// Circuit::kFalse stands for a candidate that is known to fail. No two of one cell may hold together.
using BitOfCandidate = std::function<Bit(Candidate)>;

// If `guard` holds, so does the constraint at this place, and each of its cells has a digit. Throws InputError for a
// sum with too many partial sums, and TimedOut.
void require_constraint(Circuit& circuit, const Geometry& geometry, int place, const BitOfCandidate& bit_of,
                        Bit guard = Circuit::kTrue);

struct RelationClauses {
  int variables = 0;  // those of the formula, and then the gates
  std::vector<Clause> clauses;
};

// For the formula's constraints. A candidate that has no variable there fails. Throws likewise.
RelationClauses relation_clauses(const Geometry& geometry, const Formula& formula, const Deadline& deadline);

}  // namespace kempe
