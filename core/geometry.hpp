#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "kempe/core/constraint.hpp"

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

// Where the cells lie. A grid has a square for each cell, and may have gaps. A map has one or more squares for each of
// its regions, and any other graph has none.
struct Outline {
  int rows = 0;
  int columns = 0;
  std::vector<Cell> squares;  // in reading order: the cell that lies there, or kNoCell
  int cell_count = 0;
  bool is_graph = false;  // its cells are v1, v2, ... and its digits are colours

  static Outline rectangle(int rows, int columns);
  bool operator==(const Outline&) const = default;
};

class Geometry;
using GeometryPtr = std::shared_ptr<const Geometry>;

// Cells, houses of `size` cells that hold each digit once, and any constraints beyond those. Most are squares of size x
// size cells.
class Geometry {
 public:
  // A house that repeats an earlier one is another name for it. Throws InputError if a house is malformed or a cell is
  // in none.
  Geometry(std::string name, int size, const std::vector<HouseCells>& houses, BlockShape blocks = {});
  // Of any outline, where a cell may be in no house. The cells of each list in `differ` see each other, as the ends of
  // an edge or of a knight's move do.
  Geometry(std::string name, int size, Outline outline, const std::vector<HouseCells>& houses, BlockShape blocks,
           const std::vector<std::vector<Cell>>& differ);
  // The same with these constraints, followed by any that it has. Throws InputError.
  GeometryPtr with(Constraints constraints) const;

  // The text that GeometrySpec reads back as this geometry, with its constraints.
  const std::string& name() const { return name_; }
  // The same without them. JSON has this as `geometry`, beside `constraints`.
  std::string_view frame_name() const { return std::string_view(name_).substr(0, frame_length_); }
  int size() const { return size_; }
  int cell_count() const { return outline_.cell_count; }
  int house_count() const { return static_cast<int>(houses_.size()); }
  DigitSet digits() const { return DigitSet::below(size_); }
  // Zero where the blocks are not rectangles.
  BlockShape blocks() const { return blocks_; }

  const Outline& outline() const { return outline_; }
  bool is_graph() const { return outline_.is_graph; }
  // Whether it has size x size cells with no gap.
  bool is_square() const { return is_square_; }
  // Whether it is a square with nothing but houses.
  bool is_plain() const { return is_plain_; }

  // For a map, those of a region's first square. Any other graph has none.
  int row_of(Cell cell) const { return is_square_ ? cell / size_ : first_squares_[cell] / outline_.columns; }
  int column_of(Cell cell) const { return is_square_ ? cell % size_ : first_squares_[cell] % outline_.columns; }
  // The place must be within the outline's rows and columns. A gap gives kNoCell.
  Cell cell_at(int row, int column) const {
    return is_square_ ? row * size_ + column : outline_.squares[row * outline_.columns + column];
  }
  // The same for any place.
  Cell find_cell(int row, int column) const;

  // A step cites a constraint by its place in these two lists.
  const Constraints& constraints() const { return constraints_; }
  const std::vector<ConstraintDefinition>& definitions() const { return definitions_; }
  // Whether any has a linear or a table. If none has, the digits are interchangeable, and conflicts say all.
  bool has_relations() const { return has_relations_; }
  // Whether some cells see each other that share no house.
  bool has_extra_conflicts() const { return has_extra_conflicts_; }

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

  // Whether the two have the same cells, houses, conflicts and constraints, and so the same solutions.
  bool has_same_rules(const Geometry& other) const;

  bool is_narrow() const { return is_narrow_; }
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
  void add_conflicts(const std::vector<std::vector<Cell>>& differ);

  std::string name_;
  std::size_t frame_length_;
  int size_;
  bool is_square_ = false;
  bool is_plain_ = false;
  bool is_narrow_ = false;
  bool has_relations_ = false;
  bool has_extra_conflicts_ = false;
  Outline outline_;
  std::vector<int> first_squares_;
  Constraints constraints_;
  std::vector<ConstraintDefinition> definitions_;
  BlockShape blocks_;
  std::vector<HouseCells> houses_;
  std::vector<HouseName> names_;
  std::vector<BitSet<1>> kinds_;  // of all the names of each house
  std::vector<std::vector<House>> houses_of_;
  std::vector<std::vector<Cell>> peers_;
  Masks<NarrowCells> narrow_;
  Masks<WideCells> wide_;
};

// Throws InputError unless the geometry is plain. It says that `user`, such as "the canonical form", does not support
// what the geometry has, and names that.
void require_plain(const Geometry& geometry, std::string_view user);
// The same unless the digits are interchangeable, as they are without linears and tables.
void require_no_relations(const Geometry& geometry, std::string_view user);

}  // namespace kempe
