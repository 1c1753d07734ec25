#pragma once

// An alternating chain, and how it is told.

#include <string>
#include <vector>

#include "kempe/rules/step_sink.hpp"

namespace kempe {

// One digit in one or more cells. It holds if one of them has the digit.
struct ChainNode {
  Digit digit = 0;
  std::vector<Cell> cells;
  bool operator==(const ChainNode&) const = default;
};

// By its truths, `to` holds if `from` does not. Several truths are the cells of an almost locked set.
struct StrongLink {
  ChainNode from;
  ChainNode to;
  Truths truths;
};

// Each link's `to` conflicts with the next one's `from`, so the first `from` or the last `to` holds.
using Chain = std::vector<StrongLink>;

// In a loop the two ends conflict as well, so one side of every conflict holds.
enum class ChainForm { kOpen, kLoop };

// The candidates that cannot hold together with either node.
Candidates common_rivals(const Position& position, const ChainNode& one, const ChainNode& other);

// The chain's truths, words and Eureka notation, with all that it removes or places.
Deduction deduce_chain(const Position& position, const Chain& chain, ChainForm form = ChainForm::kOpen);

// "if r1c1 is not 5, then r1c7 is 5 (row 1); then ..."
std::string chain_words(const Geometry& geometry, const Chain& chain);
// "(5)r1c1=(5)r1c7 - (5=3)r2c8"
std::string chain_eureka(const Geometry& geometry, const Chain& chain);

}  // namespace kempe
