#pragma once

// A puzzle as the programs for variants state it: a rectangle, its regions, and rules that name cells. Each of their
// readers fills one in, and this finds the geometry that says the same.

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kempe/core/geometry.hpp"
#include "kempe/formats/exact/embedded_puzzle.hpp"

namespace kempe {

using CellList = std::vector<Cell>;

// Everything here throws InputError. Values count from 1.
class VariantGrid {
 public:
  // No digit repeats in a row or a column.
  VariantGrid(int rows, int columns, int size);

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  int size() const { return size_; }
  int cell_count() const { return rows_ * columns_; }
  bool is_square() const { return rows_ == size_ && columns_ == size_ && size_ >= kMinSize; }
  // From 0, or kNoCell outside the grid.
  Cell find_cell(int row, int column) const;
  // From this place to the edge.
  CellList ray(int row, int column, int down, int right) const;
  // The cells that share a side with it.
  CellList neighbours(Cell cell) const;
  std::vector<CellList> boxes(BlockShape shape) const;

  // The regions of a region-sum line. No digit repeats in one.
  void set_regions(std::vector<CellList> regions) { regions_ = std::move(regions); }
  // An extra of a GeometrySpec, such as `anti-knight`.
  void add_extra(std::string extra);
  void add_diagonal(bool rises);
  // Cells that differ. They are a house if there are enough of them.
  void add_group(CellList cells);
  // Names the tables and linears that follow, after the setter's kind that they stand for.
  void name_parts(std::string name) { name_ = std::move(name); }
  void add(Constraint constraint);
  // Left out if it is too short to say anything.
  void add_line(Constraint constraint);
  void add_table(const CellList& cells, const std::function<bool(std::span<const int> values)>& allows);
  void add_equal_sums(const std::vector<CellList>& groups);

  // The cell holds one of these. One that is left with a single digit is a given.
  void restrict(Cell cell, const std::vector<int>& values);
  // A digit that a player filled in.
  void place(Cell cell, int value);

  EmbeddedPuzzle puzzle() &&;

 private:
  Digit digit(int value) const;
  // Empty unless the regions are the blocks of a square.
  std::string base_with_blocks() const;
  std::vector<CellList> stretches(const CellList& line) const;
  std::string frame_name(std::string base);

  int rows_;
  int columns_;
  int size_;
  std::vector<CellList> regions_;
  std::vector<CellList> groups_;
  std::map<bool, CellList> diagonals_;
  std::vector<std::string> extras_;
  Constraints constraints_;
  std::string name_;
  std::size_t stated_numbers_ = 0;
  std::vector<DigitSet> marks_;
  Candidates placed_;
};

// Without the repeats of a line that is a loop, or crosses itself.
CellList each_once(CellList cells);
// The cells of each label, in the order of their first cells.
std::vector<CellList> labelled_regions(const std::vector<int>& labels);

// Refuses constraints of other programs by their names.
class UnknownKind : public InputError {
 public:
  explicit UnknownKind(const std::string& names) : InputError("kempe has no constraint for " + names) {}
};

// The puzzle that `read` returns, or its fault after the name of the format.
EmbeddedPuzzle read_variant(std::string_view format, long line, const std::function<EmbeddedPuzzle()>& read);

}  // namespace kempe
