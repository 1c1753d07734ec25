#pragma once

// Trial and error over singles that remembers why each thing happened, so that a refutation cites only the truths on
// its way.

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "kempe/rules/engines/network.hpp"
#include "kempe/rules/step_sink.hpp"

namespace kempe {

// What follows from a supposed candidate, in order. Candidates and truths are numbers of a Network.
struct Derivation {
  struct Line {
    int candidate = 0;
    int truth = 0;                                 // it is the last candidate of this truth,
    std::shared_ptr<const Derivation> refutation;  // or else it is false by this
  };

  int supposed = 0;
  std::vector<Line> lines;
  std::optional<int> emptied;  // the truth that is left with no candidate
  std::vector<int> relies_on;  // candidates that were false before the supposition
};

class Trial {
 public:
  Trial(const Network& network, StepSink& sink);

  // Whether the candidate empties a truth, by singles and by refutations nested `depth` - 1 deep.
  std::shared_ptr<const Derivation> refute(int candidate, int depth);

  // The candidates that singles remove if this one holds, or nothing if they empty a truth.
  std::optional<std::vector<int>> removals(int candidate);
  // How they remove one of these.
  Derivation derive_removal(int candidate, int removed);

 private:
  enum class Value : char { kOpen, kTrue, kFalse };

  struct Cause {
    int by = 0;  // the truth that placed the candidate, or the candidate that removed it
    std::size_t time = 0;
    std::shared_ptr<const Derivation> refutation;
  };

  // These return false once a truth is empty.
  bool suppose(int candidate);
  bool place(int candidate, int truth);
  bool remove(int candidate, int by);
  bool propagate();
  bool refute_within(int depth);
  void undo(std::size_t time);

  Derivation derive_contradiction(std::size_t start) const;
  Derivation derive(std::size_t start, std::vector<int> removed) const;

  const Network& network_;
  StepSink& sink_;
  std::vector<Value> values_;
  std::vector<Cause> causes_;
  std::vector<int> counts_;  // of each truth's candidates that are not false
  std::vector<int> trail_;
  std::vector<int> singles_;
  int emptied_ = 0;
};

}  // namespace kempe
