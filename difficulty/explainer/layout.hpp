#pragma once

#include <memory>
#include <span>
#include <vector>

#include "kempe/core/geometry.hpp"
#include "kempe/difficulty/explainer/lists.hpp"

namespace kempe::explainer {

// What is left of a truth: the digits of a cell, or the seats of a digit in a house.
using Options = BitSet<1>;

// Across the grid Explainer takes columns before rows, though around a cell it takes rows before columns.
int scan_order(HouseKind kind);

// A cell's place in one of its houses.
struct Seat {
  House house = 0;
  int index = 0;
  int truths = 0;     // the truth of the house's first digit
  Options new_peers;  // the other seats, less those that the cell sees through an earlier house
};

// A house that shares several cells with another, the base, and the seats of those in each.
struct Crossing {
  House cover = 0;
  Options base_seats;
  Options cover_seats;
};

// A geometry in the order in which Explainer scans it, since that order breaks ties. Houses are numbered blocks first,
// then columns, rows and the rest. Truths are numbered cells first, then by house and digit.
class Layout {
 public:
  explicit Layout(GeometryPtr geometry);
  // Each thread keeps the last layout that it asked for.
  static std::shared_ptr<const Layout> of(const GeometryPtr& geometry);

  const Geometry& geometry() const { return *geometry_; }
  int size() const { return size_; }
  int cell_count() const { return size_ * size_; }
  int house_count() const { return static_cast<int>(kinds_.size()); }
  int truth_count() const { return static_cast<int>(truths_.size()); }

  HouseKind kind(House house) const { return kinds_[house]; }
  Cell cell_at(House house, int seat) const { return cells_[house * size_ + seat]; }
  // Block, row, column, then the rest.
  std::span<const Seat> seats(Cell cell) const { return seats_[cell]; }
  // The cell's seat in the house, or -1.
  int seat_in(House house, Cell cell) const;

  int truth_of(House house, Digit digit) const { return cell_count() + house * size_ + digit; }
  Truth truth(int number) const { return truths_[number]; }
  Candidate candidate(int number, int option) const {
    const Truth named = truths_[number];
    return named.is_cell() ? Candidate{named.index, option} : Candidate{cell_at(named.index, option), named.digit};
  }

  // The blocks are the houses below this.
  House block_count() const { return block_count_; }
  const std::vector<Crossing>& crossings(House base) const { return crossings_[base]; }
  int widest_crossing() const { return widest_crossing_; }
  // Both are empty unless every row and every column is a house.
  const std::vector<House>& rows() const { return rows_; }
  const std::vector<House>& columns() const { return columns_; }

 private:
  void seat_cells();
  void cross_houses();
  void find_lines();

  GeometryPtr geometry_;
  int size_;
  std::vector<HouseKind> kinds_;
  std::vector<Cell> cells_;
  std::vector<Truth> truths_;
  Lists<Seat> seats_;
  House block_count_ = 0;
  std::vector<std::vector<Crossing>> crossings_;
  int widest_crossing_ = 2;
  std::vector<House> rows_;
  std::vector<House> columns_;
};

}  // namespace kempe::explainer
