#pragma once

// All that follows from a set of truths, with its links and rank.

#include <string>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

enum class Yield { kConclusions, kNothing, kContradiction, kTimeout };

struct Elimination {
  Yield yield = Yield::kTimeout;
  // The premises, and words. Its conclusions are all that follow, or none if time ran out. It is not checked yet.
  Step step;
  Truths links;                   // none if time ran out, or more than cells and houses ties the truths
  bool has_fewest_links = false;  // this is proved

  int rank() const { return static_cast<int>(links.size()) - step.size(); }
};

// Takes the step's truths, constraints, closed entries and the name of its rule, and a truth that is listed twice only
// once. The removals include those that a placement makes. Throws InputError if a truth is none of this position.
Elimination eliminate(const Position& position, const Step& given, const Deadline& deadline = {});

}  // namespace kempe
