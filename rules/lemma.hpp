#pragma once

// A lemma is what one pattern gives: one of its escapes holds. Chains use lemmas as they use truths.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "kempe/core/position.hpp"
#include "kempe/rules/explanation.hpp"

namespace kempe {

inline constexpr int kMostEscapes = 8;

struct Lemma {
  Candidates escapes;  // in open cells
  Truths truths;
  std::vector<Candidates> closed;
  std::string name;  // as in "the escapes of the tridagon"
  // Adds the lines that state it, which cite just those truths and closed entries. The last has no `supposed`, and the
  // escapes as its `then`. Like Deduction::explain it is called late, and so must own what it uses.
  std::function<void(const Position&, Explanation&)> state;
  std::vector<int> constraints;  // places in the puzzle's list
  Candidates unless;             // of each of its closed entries
};

using LemmaPtr = std::shared_ptr<const Lemma>;

}  // namespace kempe
