#pragma once

#include <vector>

#include "kempe/core/position.hpp"

namespace kempe {

// The open candidates and truths of a position by number, for the rules that follow many suppositions.
struct Network {
  explicit Network(const Position& position);

  int size() const { return static_cast<int>(candidates.size()); }

  Candidates candidates;
  Truths truths;
  std::vector<std::vector<int>> members;    // of each truth
  std::vector<std::vector<int>> truths_of;  // each candidate
  std::vector<std::vector<int>> rivals;     // of each candidate
};

}  // namespace kempe
