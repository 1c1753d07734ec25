#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kempe/core/position.hpp"

namespace kempe {

// What Z3 must show for a step: that no assignment meets the premises and one of the denials. It holds only the
// candidates that the step names, numbered from 1 in the order of mention.
struct Obligation {
  Candidates variables;
  std::vector<std::vector<int>> premises;     // a clause for each truth and closed entry
  std::vector<std::vector<int>> at_most_one;  // the variables of one cell, or of one digit in one house
  std::vector<int> denials;                   // a literal against each conclusion
};

Obligation obligation_of(const Geometry& geometry, const Step& step);

// Adds a clause against each two variables of the group.
void add_at_most_one(std::vector<std::vector<int>>& clauses, const std::vector<int>& group);

// Whether these are all the candidates of one cell, or all the places of one digit in one house.
bool is_truth(const Position& position, const Candidates& candidates);

// The clauses whose models are the other fillings of a closed entry's cells that leave each house the same digits.
// Gives the reason instead if the entry is malformed.
struct OtherFilling {
  std::string fault;
  std::vector<std::vector<int>> clauses;
};
OtherFilling other_filling(const Position& position, const Candidates& entry);

}  // namespace kempe
