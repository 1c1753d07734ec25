#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "kempe/core/deadline.hpp"
#include "kempe/solver/outcome.hpp"

namespace kempe::service {

struct WhyRequest {
  std::string candidate;       // as in "r5c6=3"
  bool assume_unique = false;  // allows closed entries
  bool unbounded = false;      // goes on until the set is proved smallest
};

struct WhyResult {
  Position puzzle;
  Candidate candidate;
  Status status = Status::kOpen;    // or kNone, kMultiple, kTimeout
  std::optional<CheckedStep> step;  // unless the candidate is undecided
  int at_least = 1;                 // no set of fewer truths and constraints decides it

  bool is_smallest() const { return step && step->step.size() + std::ssize(step->step.constraints) <= at_least; }
};

// A set of truths and constraints that decides the candidate, with none to spare. Throws InputError.
WhyResult why(const Position& position, const WhyRequest& request, const Deadline& deadline = {});

// For a result without a step.
std::string_view undecided_words(const WhyResult& result);
// The step itself, with the other fields added.
std::string to_json(const WhyResult& result);
// As an outcome of at most one step, which is how the workbench has it.
std::string outcome_json(const WhyResult& result);

}  // namespace kempe::service
