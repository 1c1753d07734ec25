#pragma once

// Trial and error over singles that remembers why each thing happened, so that a refutation cites only the truths on
// its way. Each level of nesting multiplies its cost by the number of candidates.

#include <memory>
#include <optional>
#include <vector>

#include "kempe/rules/engines/derivation.hpp"
#include "kempe/rules/engines/propagator.hpp"
#include "kempe/rules/step_sink.hpp"

namespace kempe {

class Trial {
 public:
  // No entry of `closed` may hold whole.
  Trial(const Network& network, StepSink& sink, std::vector<std::vector<int>> closed = {});
  // It refers to its own trail.
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  // From now on it follows these relations too. The network must have all that is open in the position.
  void follow_relations(const Position& position, RelationList relations);

  // Whether the candidate ends in a contradiction, by singles and by refutations nested `depth` - 1 deep.
  bool fails(int candidate, int depth);
  // How it does, or null.
  std::shared_ptr<const Derivation> refute(int candidate, int depth);

  // The candidates that singles remove if this one holds, or nothing if they empty a truth.
  std::optional<std::vector<int>> removals(int candidate);
  // How they remove one of these. It conflicts with all that the last line leaves, or with the candidate if there is
  // none.
  Derivation derive_removal(int candidate, int removed);

  // Shows that the first candidates are false and the second true, by cases nested as deep as that takes. The result
  // supposes nothing. There is none if they do not follow.
  std::optional<Derivation> derive_by_cases(const std::vector<int>& removed, const std::vector<int>& placed);
  // Shows by such cases that these candidates, of which no two conflict, cannot all hold. The result supposes the last.
  std::optional<Derivation> refute_together(const std::vector<int>& supposed);

  // Refutes one candidate of the truth that promises the fewest cases, by cases nested as deep as that takes. Each case
  // is chosen by looking ahead, which costs more than the tightest truth does, and leaves far fewer. Null if all is
  // filled.
  std::shared_ptr<const Derivation> refute_any();

 private:
  static constexpr int kAnyDepth = -1;
  static constexpr int kLookingAhead = -2;

  // These return false at a contradiction.
  bool follow();
  bool suppose(int candidate, int depth);
  bool refute_within(int depth);
  bool split_into_cases();
  bool split_looking_ahead();
  bool remove_by(int candidate, std::shared_ptr<const Derivation> refutation);

  void take_back(int time);
  std::optional<int> whole_entry() const;
  std::optional<int> tightest_truth(std::optional<int> holding = std::nullopt) const;
  std::optional<int> next_case();
  std::vector<int> cheapest_truths(std::size_t most) const;
  std::shared_ptr<const Derivation> probe(int candidate);
  bool decide_by_cases(int candidate, bool holds);

  void undo(int time);
  const Propagator::Finding* finding_of(int candidate) const;
  int cause_of(int removed) const;
  bool strikes(int cause, int removed) const;
  std::vector<int> causes_of(int truth) const;
  void explain(const Propagator::Finding& finding, Derivation::Line& line) const;
  Derivation derive_contradiction(int start) const;
  void derive(Derivation& derivation, int start, std::vector<int> needed) const;

  const Network& network_;
  StepSink& sink_;
  std::vector<std::vector<int>> closed_;
  Trail trail_;
  std::optional<Propagator> propagator_;
  std::vector<int> supposed_;                                   // outermost first
  std::vector<std::shared_ptr<const Derivation>> refutations_;  // of the candidates that were last removed by one
  std::vector<double> shares_;  // of the work that each candidate left, when it was last probed
};

}  // namespace kempe
