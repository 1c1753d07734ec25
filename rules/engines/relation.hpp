#pragma once

// One linear or table, ready to be asked which fillings it still allows. Cells that see each other are taken together,
// as the sets of digits that they can hold. Conflicts between such groups are not looked at, so the answer may allow
// too much, but never too little.

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "kempe/rules/engines/digit_sets.hpp"
#include "kempe/search/house_sums.hpp"

namespace kempe {

class Relation {
 public:
  // Some of its cells: those of a sum that have one weight and see each other, or all those of a table.
  struct Group {
    std::size_t first = 0;
    std::size_t count = 0;
    int weight = 0;
  };
  using Digits = std::span<DigitSet>;  // one for each cell, or for each group

  Relation(const Geometry& geometry, int constraint, const Linear& linear);
  Relation(const Geometry& geometry, int constraint, const FillingTable& table);
  Relation(const Geometry& geometry, HouseSum sum);

  // Group by group.
  const std::vector<Cell>& cells() const { return cells_; }
  const std::vector<Group>& groups() const { return groups_; }
  std::span<const Cell> cells(const Group& group) const { return std::span(cells_).subspan(group.first, group.count); }

  // Keeps the digits of each cell that some filling has, and gives those that each group holds in all. Returns false,
  // with both undefined, if no filling is left.
  bool narrow(Digits digits, Digits held) const;
  // The sets of digits of those fillings, if it has several cells and they all differ. Else none.
  std::vector<DigitSets::Set> sets(std::vector<DigitSet> digits) const;

  // What a step cites for it: constraints, and for a sum over houses the cells of those that none of them has.
  const std::vector<int>& constraints() const { return constraints_; }
  const std::vector<Cell>& other_cells() const { return other_cells_; }
  // "the 15 cage at r1c1", or "the sum r1c9 + r2c9 = 7"
  std::string name(const Geometry& geometry) const;
  // Null unless it is a sum over houses.
  const HouseSum* house_sum() const { return sum_.get(); }

 private:
  void group_terms(const Geometry& geometry, const Linear& linear);
  bool narrow_sum(Digits digits, Digits held) const;
  bool narrow_rows(Digits digits, Digits held) const;
  bool narrow_sets(Digits digits, Digits held) const;
  static std::uint64_t new_identity();

  std::uint64_t identity_ = new_identity();  // by which its answers are remembered
  int size_;
  std::vector<Cell> cells_;
  std::vector<Group> groups_;
  std::vector<int> constraints_;
  std::vector<Cell> other_cells_;
  std::shared_ptr<const HouseSum> sum_;
  bool (Relation::*narrow_)(Digits, Digits) const = &Relation::narrow_sum;
  int least_ = 0;
  int most_ = 0;
  std::vector<DigitSet> rows_;  // of a table: a digit for each cell of each filling, or else a set for each filling
};

// "r1c1 + 2 r1c2 = r3c4 + 7"
std::string equation_words(const Geometry& geometry, const Linear& equation);

}  // namespace kempe
