#pragma once

// Native work on what Z3 found: confirming it, shrinking it, and making it a position that a person can load.

#include <optional>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"
#include "kempe/encodings/prove/rule_query.hpp"

namespace kempe {

struct Counterexample {
  Position position;
  Filling solution;
  language::Binding binding;
  Candidate victim;  // removed although the solution has it, or placed although it does not
  // False if it needs both starting marks and progress, or a given as its victim, which `steps` cannot show.
  bool loads = true;
};

class WitnessWork {
 public:
  WitnessWork(const language::Form& form, const language::Board& board, const Deadline& deadline)
      : form_(form), board_(board), deadline_(deadline) {}

  // Drops the givens, candidates and marks that it does not need.
  void shrink(Witness& witness) const;
  // Another solution of its puzzle.
  std::optional<Filling> second_solution(const Witness& witness) const;
  // Gives none unless the plain evaluation of the form, and a count of the solutions, confirm it.
  std::optional<Counterexample> counterexample(const Witness& witness) const;

 private:
  using Table = std::vector<DigitSet> Witness::*;

  Position position_of(const Witness& witness) const;
  // Whether the form still matches the position, and still draws the wrong conclusion if there was one.
  bool is_witness(const Witness& witness, const Position& position) const;
  void drop_unneeded(Witness& witness, Table table, const Candidates& spare) const;
  Witness with_pattern_digits(Witness witness) const;
  Witness with_givens(Witness witness) const;
  std::optional<Counterexample> confirmed(const Witness& witness, const Position& position) const;

  const language::Form& form_;
  const language::Board& board_;
  const Deadline& deadline_;
};

}  // namespace kempe
