#pragma once

#include <vector>

#include "kempe/encodings/prove/circuit.hpp"
#include "kempe/rules/language/board.hpp"

namespace kempe {

// All positions of a geometry, each with one of its solutions and a binding of a form, as a circuit. A set has a bit
// for each possible member, and a condition has one bit. Nothing here demands that the conditions hold.
class RuleCircuit {
 public:
  using Table = std::vector<Bits>;  // by cell, then digit

  // The form and the board must outlive it. Throws TimedOut.
  RuleCircuit(const language::Form& form, const language::Board& board, const Deadline& deadline = {});

  const language::Form& form() const { return form_; }
  const language::Board& board() const { return board_; }
  Circuit& circuit() { return circuit_; }
  const Circuit& circuit() const { return circuit_; }

  const Table& solution() const { return solution_; }
  const Table& candidates() const { return candidates_; }
  const Table& marks() const { return marks_; }
  const Bits& givens() const { return givens_; }
  const Bits& variable(int index) const { return variables_[index]; }
  const Bits& value(language::TermId id) const { return values_[id]; }

  // A new set of a fixed size.
  Bits choose(const language::Variable& variable);
  // The cells in at least `count` of the regions.
  Bits cells_in(const Bits& regions, int count);

 private:
  Table table(const char* name);
  void add_solution();
  void add_puzzle();
  void add_givens();
  Bits set_value(const language::Term& term);
  Bit truth_value(const language::Term& term);
  Bit within(const Bits& part, const Bits& whole);
  Bit at_most(const Bits& less, const Bits& more, int slack);
  Bit open(const Bits& cells);

  const language::Form& form_;
  const language::Board& board_;
  const Geometry& geometry_;
  Circuit circuit_;
  Table solution_;
  Table candidates_;
  Table marks_;
  Bits givens_;
  std::vector<Bits> variables_;
  std::vector<Bits> values_;
};

}  // namespace kempe
