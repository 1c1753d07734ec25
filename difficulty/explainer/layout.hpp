#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "kempe/core/geometry.hpp"
#include "kempe/difficulty/explainer/lists.hpp"

namespace kempe::explainer {

// What is left of a truth: the digits of a cell, or the seats of a digit in a house.
using Options = BitSet<1>;

inline bool is_line(HouseKind kind) { return kind == HouseKind::kRow || kind == HouseKind::kColumn; }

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

// The bases that have any, with their crossings.
using Crossings = std::vector<std::pair<House, std::vector<Crossing>>>;

// A geometry in the order in which Explainer scans it, since that order breaks ties. Houses are numbered blocks first,
// then columns, rows, disjoint groups, windows, diagonals and the rest. Truths are numbered cells first, then by house
// and digit.
class Layout {
 public:
  explicit Layout(GeometryPtr geometry);
  // Each thread keeps the last layout that it asked for.
  static std::shared_ptr<const Layout> of(const GeometryPtr& geometry);

  // With the implied windows.
  const Geometry& geometry() const { return *geometry_; }
  // The houses that the windows leave over, which a position knows nothing of.
  std::span<const HouseCells> implied_windows() const { return implied_windows_; }
  // Whether some house is neither a block nor a line, and whether one is of no kind at all.
  bool has_extra_houses() const { return kinds_.back() != HouseKind::kBlock && !is_line(kinds_.back()); }
  bool has_listed_houses() const { return kinds_.back() == HouseKind::kOther; }
  bool has_diagonals() const { return std::ranges::count(kinds_, HouseKind::kDiagonal) > 0; }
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

  // Where Explainer looks for locked candidates: first from a block to a line, and then in these others.
  const Crossings& pointing() const { return pointing_; }
  const Crossings& claiming() const { return claiming_; }
  // The places of their kinds in Explainer's order of crossings, and of the houses of a cell.
  int locking_order(House base, House cover) const;
  int seat_order(House house) const;
  int widest_crossing() const { return widest_crossing_; }
  // Both are empty unless every row and every column is a house.
  const std::vector<House>& rows() const { return rows_; }
  const std::vector<House>& columns() const { return columns_; }

 private:
  void seat_cells();
  void cross_houses();
  void find_lines();

  GeometryPtr source_;
  std::vector<HouseCells> implied_windows_;
  GeometryPtr geometry_;
  int size_;
  std::vector<HouseKind> kinds_;
  std::vector<Cell> cells_;
  std::vector<Truth> truths_;
  Lists<Seat> seats_;
  Crossings pointing_;
  Crossings claiming_;
  int widest_crossing_ = 2;
  std::vector<House> rows_;
  std::vector<House> columns_;
};

}  // namespace kempe::explainer
