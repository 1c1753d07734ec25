// Sets of cells covered by as many conflicts. If the digits of n cells fit into them at most n times in all, each digit
// uses all its room, and a candidate outside that would take some of it goes. One judge serves three ways to choose the
// cells: where two houses meet (Sue de Coq), round the corners of a rectangle (the SK loop), and where some rows cross
// some columns (multi-sector locked sets). The last two run wherever the chains stall, so each has a filter that costs
// far less than the judge.

#include <array>
#include <utility>

#include "kempe/rules/engines/almost_locked_sets.hpp"
#include "kempe/rules/engines/room.hpp"
#include "kempe/rules/engines/tight_families.hpp"

namespace kempe {
namespace {

constexpr long kCoverEffort = 10'000'000;

// `covers` has, for each digit, the houses that hold all its places in the cells.
std::string room_words(const Geometry& geometry, const std::vector<Cell>& cells,
                       const std::vector<std::vector<House>>& covers) {
  std::string houses;
  for (const Digit digit : geometry.digits()) {
    if (covers[digit].empty()) continue;
    houses += fmt::format("{}{} in {}", houses.empty() ? "" : "; ", digit + 1, house_list(geometry, covers[digit]));
  }
  return fmt::format(
      "the {0} cells {1} have room for only {0} digits, one for each house named ({2}), so they use it all",
      cells.size(), cell_list(geometry, cells), houses);
}

template <class Cells>
void judge(const Grid<Cells>& grid, StepSink& sink, const Cells& cells) {
  if (!sink.wants(cells.size())) return;
  std::array<int, kMaxSize> room{};
  int total = 0;
  for (const Digit digit : grid.candidates(cells)) {
    while (!fit_in(grid, cells & grid.places(digit), room[digit])) {
      sink.spend(10);
      ++room[digit];
      if (++total > cells.size()) return;
    }
  }
  Deduction deduction;
  for (const Digit digit : grid.candidates(cells)) {
    append(deduction.remove, digit, takers_of_room(grid, digit, cells, room[digit]));
  }
  if (deduction.remove.empty()) return;
  std::vector<std::vector<House>> covers(grid.size());
  for (const Digit digit : grid.candidates(cells)) {
    fit_in(grid, cells & grid.places(digit), room[digit], &covers[digit]);
    std::ranges::sort(covers[digit]);
  }
  cite_cells(deduction.truths, cells);
  deduction.explain =
      told([own = cells.list(), covers](const Geometry& geometry) { return room_words(geometry, own, covers); });
  sink.add(std::move(deduction));
}

template <class Cells>
void find_at_meeting(const Grid<Cells>& grid, StepSink& sink, const CellGroup<Cells>& core, House one, House other) {
  std::array<std::vector<CellGroup<Cells>>, 2> wings;
  for (const int side : {0, 1}) {
    const Cells options = (grid.house(side == 0 ? one : other) & grid.open()) - core.cells;
    for_each_tight_group(grid, sink, options, largest_group(grid, sink), core.cells.size() - 1, [&](const auto& group) {
      // A wing must take more of the core's digits than it has to spare.
      if ((group.digits & core.digits).size() > group.spare()) wings[side].push_back(group);
    });
    if (wings[side].empty()) return;
  }
  for (const CellGroup<Cells>& left : wings[0]) {
    for (const CellGroup<Cells>& right : wings[1]) {
      sink.spend();
      const int room = left.spare() + right.spare() + (core.digits - left.digits - right.digits).size();
      if (room != core.cells.size() || left.cells.meets(right.cells) || (left.digits & right.digits).meets(core.digits))
        continue;
      judge(grid, sink, core.cells | left.cells | right.cells);
    }
  }
}

template <class Cells>
void find_sue_de_coq(const Grid<Cells>& grid, StepSink& sink) {
  for (House one = 0; one < grid.house_count(); ++one) {
    for (House other = one + 1; other < grid.house_count(); ++other) {
      const Cells meeting = grid.house(one) & grid.house(other) & grid.open();
      if (meeting.size() < 2) continue;
      for_each_tight_group(grid, sink, meeting, meeting.size(), grid.size(), [&](const CellGroup<Cells>& core) {
        if (core.cells.size() >= 2 && core.spare() >= 2) find_at_meeting(grid, sink, core, one, other);
      });
    }
  }
}

template <class Cells>
Cells houses_through(const Grid<Cells>& grid, Cell cell, HouseKind kind) {
  Cells cells;
  for (const House house : grid.geometry().houses_of(cell)) {
    if (grid.geometry().is(house, kind)) cells |= grid.house(house);
  }
  return cells;
}

// Four filled corners, and the cells that share with one of them both its block and a line.
template <class Cells>
void find_sk_loops(const Grid<Cells>& grid, StepSink& sink) {
  constexpr int kFewestCells = 8;
  const Geometry& geometry = grid.geometry();
  const Cells filled = Cells::below(geometry.cell_count()) - grid.open();
  std::vector<Cells> blocks(geometry.cell_count());
  std::vector<Cells> arms(geometry.cell_count());
  std::vector<DigitSet> digits(geometry.cell_count());
  for (const Cell corner : filled) {
    blocks[corner] = houses_through(grid, corner, HouseKind::kBlock);
    arms[corner] = blocks[corner] & grid.open() &
                   (houses_through(grid, corner, HouseKind::kRow) | houses_through(grid, corner, HouseKind::kColumn));
    digits[corner] = grid.candidates(arms[corner]);
  }
  // No line or rectangular block reaches opposite corners, so a digit that is at both has room for two.
  const bool has_other_houses = has_irregular_houses(geometry);
  for (const Cell first : filled) {
    for (const Cell last : filled - grid.peers(first) - Cells::below(first + 1)) {
      sink.spend();
      const Cell right = geometry.cell_at(geometry.row_of(first), geometry.column_of(last));
      const Cell left = geometry.cell_at(geometry.row_of(last), geometry.column_of(first));
      if (right < first || !filled.contains(right) || !filled.contains(left)) continue;
      const Cells cells = arms[first] | arms[right] | arms[left] | arms[last];
      const DigitSet twice =
          has_other_houses ? DigitSet() : (digits[first] & digits[last]) | (digits[right] & digits[left]);
      const int least_room = (digits[first] | digits[right] | digits[left] | digits[last]).size() + twice.size();
      if (cells.size() < std::max(kFewestCells, least_room)) continue;
      const Cells corners = Cells::of({first, right, left, last});
      const auto is_apart = [&](Cell corner) { return (blocks[corner] & corners).size() == 1; };
      if (std::ranges::all_of(corners, is_apart)) judge(grid, sink, cells);
    }
  }
}

// Tries the crossings in which each column has at most one filled cell. A digit has no more room there than the rows,
// or the columns, in which it occurs, and that is counted for all digits at once.
template <class Cells>
class Crossings {
 public:
  Crossings(const Grid<Cells>& grid, StepSink& sink)
      : grid_(grid),
        sink_(sink),
        size_(grid.size()),
        largest_(size_ <= 9 || sink.wants_all() || sink.options().unbounded ? 5 : 4),
        filled_(size_),
        open_digits_(size_ * size_),
        tallies_(size_ + 1) {
    for (Cell cell = 0; cell < size_ * size_; ++cell) {
      if (grid.open().contains(cell)) {
        open_digits_[cell] = grid.candidates(cell);
      } else {
        filled_[grid.geometry().row_of(cell)].insert(grid.geometry().column_of(cell));
      }
    }
  }

  void run() {
    for (height_ = kSmallest; height_ <= size_ / 2 + 1; ++height_) {
      if (height_ > largest_ && !sink_.may_exceed_bound()) return;
      add_row(0, Columns::below(size_), {});
    }
  }

 private:
  using Columns = BitSet<1>;
  using DigitSets = std::array<DigitSet, kMaxSize / 2 + 1>;

  static constexpr int kSmallest = 3;
  // Blocks can cover a digit more tightly than lines, so lines alone may need this many more houses.
  static constexpr int kSlack = 1;

  struct Tally {
    DigitSets in_row;   // the digits of each chosen row
    DigitSets rows;     // entry k has the digits that occur in more than k rows
    DigitSets columns;  // likewise
    int cells = 0;
  };

  // Of the columns, `open` have no filled cell in the rows so far, and `gapped` have one.
  void add_row(int from, Columns open, Columns gapped) {
    sink_.spend();
    if ((open | gapped).size() < kSmallest) return;
    if (std::ssize(rows_) == height_) {
      for (const int column : open | gapped) {
        in_column_[column] = {};
        for (const int row : rows_) in_column_[column] |= open_digits_[row * size_ + column];
      }
      return add_column(open | gapped, gapped, {});
    }
    for (int row = from; row < size_; ++row) {
      rows_.push_back(row);
      add_row(row + 1, open - filled_[row], (gapped - filled_[row]) | (open & filled_[row]));
      rows_.pop_back();
    }
  }

  // Returns the room if the rows were as before, which is no more than the real one.
  int add_to_columns(const Tally& before, int column, Tally& tally) const {
    DigitSet enough = in_column_[column];
    int room = 0;
    for (int k = 0; k < height_; ++k) {
      tally.columns[k] = before.columns[k] | enough;
      enough = in_column_[column] & before.columns[k];
      room += (tally.columns[k] & before.rows[k]).size();
    }
    return room;
  }

  // Returns the room.
  int add_to_rows(const Tally& before, int column, Tally& tally) const {
    for (int i = 0; i < height_; ++i) {
      DigitSet carried = tally.in_row[i] = before.in_row[i] | open_digits_[rows_[i] * size_ + column];
      for (int k = 0; k < i; ++k) carried &= std::exchange(tally.rows[k], tally.rows[k] | carried);
      tally.rows[i] = carried;
    }
    int room = 0;
    for (int k = 0; k < height_; ++k) room += (tally.columns[k] & tally.rows[k]).size();
    return room;
  }

  void add_column(Columns left, Columns gapped, Columns chosen) {
    const int width = chosen.size() + 1;
    const Tally& before = tallies_[width - 1];
    Tally& tally = tallies_[width];
    while (left.any() && chosen.size() + left.size() >= kSmallest) {
      sink_.spend();
      const int column = left.front();
      left.erase(column);
      tally.cells = before.cells + height_ - (gapped.contains(column) ? 1 : 0);
      // A further column takes no room away, and brings at most a cell for each row.
      const int further = std::min(std::max(height_, largest_) - width, left.size());
      const int most_room = tally.cells + kSlack + further * height_;
      if (add_to_columns(before, column, tally) > most_room) continue;
      const int room = add_to_rows(before, column, tally);
      if (width >= kSmallest && room <= tally.cells + kSlack) judge(grid_, sink_, cells_in(chosen.with(column)));
      if (further > 0 && room <= most_room) add_column(left, gapped, chosen.with(column));
    }
  }

  Cells cells_in(Columns columns) const {
    Cells cells;
    for (const int row : rows_) {
      for (const int column : columns - filled_[row]) cells.insert(grid_.geometry().cell_at(row, column));
    }
    return cells;
  }

  const Grid<Cells>& grid_;
  StepSink& sink_;
  int size_;
  int largest_;                        // the most rows or columns, by default
  std::vector<Columns> filled_;        // in each row
  std::vector<DigitSet> open_digits_;  // the candidates of each cell, and none if it is filled
  int height_ = 0;
  std::vector<int> rows_;
  std::array<DigitSet, kMaxSize> in_column_;  // the digits of each column in those rows
  std::vector<Tally> tallies_;                // for each number of chosen columns
};

}  // namespace

Rules covered_set_rules() {
  return {
      {.name = "sue-de-coq",
       .summary = "cells where two houses meet, with a set in each house that shares out their digits",
       .cost = 595,
       .groups = {"als", "covered-sets"},
       .hodoku = {"1101"},
       .effort = kCoverEffort,
       .find = Finder([](const auto& grid, StepSink& sink) { find_sue_de_coq(grid, sink); })},
      {.name = "sk-loop",
       .summary = "the cells round four filled corners, with room for just as many digits",
       .cost = 740,
       .groups = {"covered-sets"},
       .effort = kCoverEffort,
       .find = Finder([](const auto& grid, StepSink& sink) { find_sk_loops(grid, sink); }),
       .suits = needs_square},
      {.name = "multi-sector-locked-set",
       .summary = "the cells where some rows cross some columns, with room for just as many digits",
       .cost = 742,
       .groups = {"covered-sets"},
       .effort = kCoverEffort,
       .find = Finder([](const auto& grid, StepSink& sink) { Crossings(grid, sink).run(); }),
       .suits = needs_square},
  };
}

}  // namespace kempe
