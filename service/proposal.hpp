#pragma once

// A deduction that a person proposes, from truths that they name.

#include <string>
#include <vector>

#include "kempe/service/check.hpp"

namespace kempe::service {

// A cell, or else a digit from 1 in a house.
struct NamedTruth {
  std::string cell;
  std::string house;
  int digit = 0;
};

struct ProposalRequest {
  std::vector<std::string> place;  // candidates, as in "r5c6=3"
  std::vector<std::string> remove;
  std::vector<NamedTruth> truths;
  Argument argument;             // may be empty; its lines cite places in `truths` and `constraints`
  std::vector<int> constraints;  // places in the puzzle's list
};

struct ProposalResult {
  GeometryPtr geometry;
  CheckedStep step;
};

// Spells the proposal out in this position. Throws InputError.
Step proposed_step(const Position& position, const ProposalRequest& request);
ProposalResult judge(const Position& position, const Step& step, const Checking& checking,
                     const Deadline& deadline = {});

std::string to_json(const ProposalResult& result);

}  // namespace kempe::service
