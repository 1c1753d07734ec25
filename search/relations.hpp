#pragma once

// The linears and tables of a geometry, laid out for search.

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "kempe/core/geometry.hpp"

namespace kempe {

// A set of digits, or several side by side. Search shifts and multiplies them, so they are plain words.
using DigitWord = std::uint64_t;

inline DigitWord lowest_bit(DigitWord digits) { return digits & (0 - digits); }
inline Digit lowest_digit(DigitWord digits) { return std::countr_zero(digits); }
inline Digit highest_digit(DigitWord digits) { return 63 - std::countl_zero(digits); }
inline bool is_single(DigitWord digits) { return (digits & (digits - 1)) == 0; }

// A set of digits for each column of a relation.
using PackedRow = std::array<DigitWord, 2>;

// Where the state of a search keeps a set of digits. The first words are the candidates of the cells.
struct DigitSlot {
  int word = 0;
  int shift = 0;
};

// A relation has a column for each of its cells. It also has one for the rest of each house that holds two or more of
// them: a filling leaves to that rest exactly the digits that it does not use in the house.
struct RelationColumn {
  DigitSlot source;
  DigitSlot place;  // in a PackedRow
  std::vector<Cell> cells;
};

// Cells of a linear that have one weight and all see each other.
struct TermGroup {
  int weight = 0;
  std::vector<Cell> cells;
};

struct SearchRelation {
  enum class Form { kSum, kDigitSets, kFillings };

  bool is_inequality() const { return least != most; }

  Form form = Form::kSum;
  bool is_implied = false;
  std::vector<Cell> cells;

  // kSum, with digits that count from 0.
  std::vector<int> weights;
  std::vector<TermGroup> groups;
  int least = 0;
  int most = 0;
  // kDigitSets: two or more cells differ, and hold one of these.
  std::vector<DigitWord> digit_sets;
  std::vector<RelationColumn> whole_rests;  // of the houses that hold all the cells
  // kFillings
  const std::vector<Filling>* fillings = nullptr;

  // Empty if its fillings are never listed.
  std::vector<RelationColumn> columns;
  PackedRow blank{};               // the row of no digits, where each rest has them all
  std::vector<PackedRow> toggles;  // for each cell, the bits that its lowest digit changes in a row
  std::vector<PackedRow> bans;     // and those that it rules out
};

// The cells of a house that lie outside a relation, or outside another house.
struct HouseRest {
  std::vector<int> readers;  // the relations
  std::vector<Cell> twins;   // the rest of the other house, which holds the same digits
};

// Several rests of one house share a word of the state.
struct RestWord {
  int word = 0;
  std::vector<DigitWord> spread;  // for each cell of the house, the lowest bit of each rest that it is in
  std::vector<HouseRest> rests;
};

struct RelationNetwork {
  // It points into the definitions. The `implied` linears hold in every solution.
  RelationNetwork(const Geometry& geometry, std::span<const ConstraintDefinition> definitions,
                  std::span<const Linear> implied);

  int word_count = 0;
  std::vector<SearchRelation> relations;
  std::vector<std::vector<RestWord>> rests;  // of each house
};

}  // namespace kempe
