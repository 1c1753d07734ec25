#pragma once

#include <optional>
#include <vector>

#include "kempe/encodings/prove/circuit_solver.hpp"
#include "kempe/encodings/prove/rule_circuit.hpp"

namespace kempe {

// A position, a solution of it, and a binding that meets the conditions of a form.
struct Witness {
  Filling solution;
  std::vector<DigitSet> candidates;
  std::vector<DigitSet> marks;
  WideCells givens;
  language::Binding binding;
  // What the form places although the solution lacks it, or removes although the solution has it.
  std::optional<Candidate> victim;
};

// Asks Z3 for a witness among all positions of a geometry.
class RuleQuery {
 public:
  enum class Goal { kMatch, kWrongConclusion };

  // The form and the board must outlive it. Throws InputError if a diagram has too many images. This and all below
  // throw TimedOut.
  RuleQuery(const language::Form& form, const language::Board& board, Goal goal, Deadline deadline = {});

  std::optional<Witness> find();
  // Takes two solutions of one puzzle. Rules out each puzzle whose solution is like `own` where the two differ, and
  // whose marks allow `other` there, since it has a second solution; and the same for their symmetric images. Throws
  // std::logic_error unless they are two solved grids and the form assumes one solution.
  void exclude(const Filling& own, const Filling& other);

  // The query as it stands, with all that was excluded.
  const RuleCircuit& rule() const { return rule_; }
  Goal goal() const { return goal_; }

 private:
  Bits require_wrong_conclusion();
  void place_diagram();
  void prefer_to_image(const std::vector<int>& cells, const std::vector<int>& regions, const std::vector<int>& digits);
  void break_symmetries();
  language::Members members(const Bits& bits) const;

  Deadline deadline_;
  RuleCircuit rule_;
  Goal goal_;
  std::vector<language::Move> moves_;
  Bits victim_cell_;
  Bits victim_digit_;
  CircuitSolver solver_;
};

}  // namespace kempe
