#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "kempe/core/types.hpp"

namespace kempe {

// Kinds only name houses and techniques and order the search. No deduction depends on them.
enum class HouseKind { kBlock, kRow, kColumn, kDiagonal, kWindow, kGroup, kOther };

struct HouseCells {
  HouseKind kind = HouseKind::kOther;
  int number = 0;  // from 1, within its kind
  std::vector<Cell> cells;
};

// A house that is given more than once, such as a jigsaw's region that is a whole row, has a name for each time.
struct HouseName {
  HouseKind kind = HouseKind::kOther;
  int number = 0;
  House house = 0;

  bool operator==(const HouseName& other) const = default;
};

struct BlockShape {
  int rows = 0;
  int columns = 0;
};

// The houses and peers of a geometry as cell sets of one width.
template <class Cells>
struct Masks {
  std::vector<Cells> houses;
  std::vector<Cells> peers;
};

// A square of size x size cells, and houses of `size` cells that hold each digit once.
class Geometry {
 public:
  // A house that repeats an earlier one is another name for it. Throws InputError if a house is malformed or a cell is
  // in none.
  Geometry(std::string name, int size, const std::vector<HouseCells>& houses, BlockShape blocks = {});

  // The text that GeometrySpec reads back as this geometry.
  const std::string& name() const { return name_; }
  int size() const { return size_; }
  int cell_count() const { return size_ * size_; }
  int house_count() const { return static_cast<int>(houses_.size()); }
  DigitSet digits() const { return DigitSet::below(size_); }
  // Zero where the blocks are not rectangles.
  BlockShape blocks() const { return blocks_; }

  int row_of(Cell cell) const { return cell / size_; }
  int column_of(Cell cell) const { return cell % size_; }
  Cell cell_at(int row, int column) const { return row * size_ + column; }

  const HouseCells& house(House index) const { return houses_[index]; }
  // The kind of its first name. To ask whether it is a row, say, use `is`.
  HouseKind kind(House index) const { return houses_[index].kind; }
  bool is(House index, HouseKind kind) const { return kinds_[index].contains(static_cast<int>(kind)); }
  bool is_only(House index, HouseKind kind) const { return is(index, kind) && kinds_[index].size() == 1; }
  // In the order in which they were given.
  const std::vector<HouseName>& house_names() const { return names_; }
  const std::vector<Cell>& cells(House index) const { return houses_[index].cells; }
  const std::vector<House>& houses_of(Cell cell) const { return houses_of_[cell]; }
  const std::vector<Cell>& peers(Cell cell) const { return peers_[cell]; }
  bool sees(Cell one, Cell other) const { return wide_.peers[one].contains(other); }
  // Whether two candidates cannot both hold. This is the one definition of a conflict.
  bool conflict(Candidate one, Candidate other) const {
    return one.digit == other.digit ? sees(one.cell, other.cell) : one.cell == other.cell;
  }
  bool contains(House index, Cell cell) const { return wide_.houses[index].contains(cell); }

  bool has_same_houses(const Geometry& other) const { return this == &other || wide_.houses == other.wide_.houses; }

  bool is_narrow() const { return cell_count() <= NarrowCells::kCapacity; }
  // Narrow masks exist only if is_narrow().
  template <class Cells>
  const Masks<Cells>& masks() const {
    if constexpr (std::is_same_v<Cells, NarrowCells>) {
      return narrow_;
    } else {
      return wide_;
    }
  }

 private:
  void add_house(HouseCells house);

  std::string name_;
  int size_;
  BlockShape blocks_;
  std::vector<HouseCells> houses_;
  std::vector<HouseName> names_;
  std::vector<BitSet<1>> kinds_;  // of all the names of each house
  std::vector<std::vector<House>> houses_of_;
  std::vector<std::vector<Cell>> peers_;
  Masks<NarrowCells> narrow_;
  Masks<WideCells> wide_;
};

using GeometryPtr = std::shared_ptr<const Geometry>;

}  // namespace kempe
