#pragma once

// Judging a naked or hidden set that a person proposes.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"
#include "kempe/rules/subsets.hpp"

namespace kempe {

struct Claim {
  SubsetKind kind = SubsetKind::kNaked;
  House house = 0;
  DigitSet digits;
};

// A filled cell takes part, with its digit as its only candidate.
struct WorksheetRow {
  Cell cell = 0;
  bool is_filled = false;
  DigitSet candidates;
  DigitSet chosen;         // those among the claim's digits
  bool qualifies = false;  // naked: all its candidates are chosen; hidden: one is
  DigitSet after;          // the same as `candidates` if the claim is not valid
};

struct Worksheet {
  Claim claim;
  std::vector<WorksheetRow> rows;
  std::vector<Cell> cells;  // those that qualify
  bool valid = false;
  std::string reason;               // why it is valid, or why not
  Candidates solves;                // the cells that its removals leave with one candidate
  std::optional<CheckedStep> step;  // if it is valid and removes something
};

// A set is valid if exactly as many cells qualify as it has digits, even if it removes nothing.
Worksheet judge_claim(const Position& position, const Claim& claim, const Deadline& deadline = {});

// These throw InputError. A house is named as in "c6" or "column 6", and digits as in "368", "3,6,8" or "10,11".
House parse_house(const Geometry& geometry, std::string_view name);
DigitSet parse_digits(const Geometry& geometry, std::string_view list);

}  // namespace kempe
