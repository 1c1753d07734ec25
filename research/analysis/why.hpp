#pragma once

#include <optional>
#include <string>

#include "kempe/solver/solver.hpp"

namespace kempe {

struct WhyOptions {
  bool assume_unique = false;
  bool unbounded = false;
  Deadline deadline;
};

// What `why` makes smallest: the truths and the constraints. Closed entries are free.
inline int premise_count(const Step& step) { return step.size() + static_cast<int>(step.constraints.size()); }

struct WhyAnswer {
  Status status = Status::kOpen;    // or kNone, kMultiple, kTimeout
  std::optional<CheckedStep> step;  // unless the candidate is undecided
  int at_least = 1;                 // no set of fewer premises decides it

  bool is_smallest() const { return step && premise_count(step->step) <= at_least; }
};

// A set of truths and constraints that decides the candidate, with none to spare. It is no larger than that of any step
// which a built-in rule lists for the candidate, and the smallest if that can be shown.
WhyAnswer explain(const Position& position, Candidate candidate, const WhyOptions& options = {});

}  // namespace kempe
