#pragma once

// A question about constraints, cut down to the digits that it leaves their cells. That is weaker than the question, so
// if no filling is left, then its statements cannot hold together. It is also far smaller, and recurs often.

#include <map>
#include <utility>
#include <vector>

#include "kempe/encodings/check/formula.hpp"

namespace kempe {

// Some cells in their order, each with digits of which it has one.
using DigitsLeft = std::vector<std::pair<Cell, DigitSet>>;

// For the cells that the statements name, and that a constraint has, or a house whose cells all have a digit.
DigitsLeft digits_left(const Geometry& geometry, const Statements& statements, const std::vector<int>& constraints);

// The digits from which Z3 has found that some constraints of one geometry have no filling.
class Unfillable {
 public:
  // Whether those cells are among these, and had at least these digits.
  bool covers(const std::vector<int>& constraints, const DigitsLeft& left) const;
  void add(const std::vector<int>& constraints, DigitsLeft left);

 private:
  std::map<std::vector<int>, std::vector<DigitsLeft>> known_;
};

// Each cell of a cited constraint has some digit. These are all the candidates of those of which no statement says so.
std::vector<Candidates> whole_cells_of(const Geometry& geometry, const Statements& statements,
                                       const std::vector<int>& constraints);

}  // namespace kempe
