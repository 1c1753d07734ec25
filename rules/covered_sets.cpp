// Sets of cells covered by as many conflicts. If the digits of n cells fit into them at most n times in all, each digit
// uses all its room, and a candidate outside that would take some of it goes. One judge serves three ways to choose the
// cells: where two houses meet (Sue de Coq), round the corners of a rectangle (the SK loop), and where some rows cross
// some columns (multi-sector locked sets).

#include <array>

#include "kempe/rules/engines/almost_locked_sets.hpp"

namespace kempe {
namespace {

constexpr long kCoverEffort = 10'000'000;

// Whether `room` houses hold all the cells. If so, adds them to the cover.
template <class Cells>
bool fit_in(const Grid<Cells>& grid, const Cells& cells, int room, std::vector<House>* cover = nullptr) {
  if (cells.empty()) return true;
  if (room == 0) return false;
  for (const House house : grid.geometry().houses_of(cells.front())) {
    if (!fit_in(grid, cells - grid.house(house), room - 1, cover)) continue;
    if (cover != nullptr) cover->push_back(house);
    return true;
  }
  return false;
}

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
    const Cells own = cells & grid.places(digit);
    for (const Cell cell : grid.places(digit) - cells) {
      if (fit_in(grid, own - grid.peers(cell), room[digit] - 1)) deduction.remove.push_back({cell, digit});
    }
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
  const Geometry& geometry = grid.geometry();
  const Cells filled = Cells::below(geometry.cell_count()) - grid.open();
  for (const Cell first : filled) {
    for (const Cell last : filled - grid.peers(first) - Cells::below(first + 1)) {
      sink.spend();
      const Cells corners = Cells::of({first, last, geometry.cell_at(geometry.row_of(first), geometry.column_of(last)),
                                       geometry.cell_at(geometry.row_of(last), geometry.column_of(first))});
      if (corners.front() != first || !corners.within(filled)) continue;
      Cells cells;
      bool apart = true;
      for (const Cell corner : corners) {
        const Cells block = houses_through(grid, corner, HouseKind::kBlock);
        apart &= (block & corners).size() == 1;
        cells |=
            block & (houses_through(grid, corner, HouseKind::kRow) | houses_through(grid, corner, HouseKind::kColumn));
      }
      if (apart && (cells & grid.open()).size() >= 8) judge(grid, sink, cells & grid.open());
    }
  }
}

template <class Cells>
class Crossings {
 public:
  Crossings(const Grid<Cells>& grid, StepSink& sink) : grid_(grid), sink_(sink), size_(grid.size()) {}

  void run() {
    for (int height = 3; height <= size_ / 2 + 1; ++height) {
      if (height > kLargest && !sink_.may_exceed_bound()) return;
      add_row(0, height, {});
    }
  }

 private:
  static constexpr int kLargest = 5;
  // Blocks can cover a digit more tightly than lines, so lines alone may need this many more houses.
  static constexpr int kSlack = 1;

  // For some rows and columns: the rows in which each digit occurs, and the number of columns.
  struct Tally {
    std::array<BitSet<1>, CandidateSet<Cells>::kDigits> rows{};
    std::array<int, CandidateSet<Cells>::kDigits> columns{};
    Cells cells;
    int width = 0;
  };

  void add_row(int from, int height, BitSet<1> rows) {
    if (rows.size() < height) {
      for (int row = from; row < size_; ++row) add_row(row + 1, height, rows.with(row));
      return;
    }
    columns_.clear();
    for (int column = 0; column < size_; ++column) {
      Tally tally{.width = 1};
      for (const int row : rows) {
        const Cell cell = grid_.geometry().cell_at(row, column);
        if (!grid_.open().contains(cell)) continue;
        tally.cells.insert(cell);
        for (const Digit digit : grid_.candidates(cell)) {
          tally.rows[digit].insert(row);
          tally.columns[digit] = 1;
        }
      }
      if (tally.cells.size() + 1 >= height) columns_.push_back(tally);
    }
    add_column(0, std::max(height, kLargest), {});
  }

  void add_column(std::size_t from, int widest, const Tally& before) {
    for (std::size_t i = from; i < columns_.size(); ++i) {
      sink_.spend();
      Tally tally = before;
      tally.cells |= columns_[i].cells;
      ++tally.width;
      int room = 0;
      for (Digit digit = 0; digit < size_; ++digit) {
        tally.rows[digit] |= columns_[i].rows[digit];
        tally.columns[digit] += columns_[i].columns[digit];
        room += std::min(tally.rows[digit].size(), tally.columns[digit]);
      }
      if (tally.width >= 3 && room <= tally.cells.size() + kSlack) judge(grid_, sink_, tally.cells);
      if (tally.width < widest) add_column(i + 1, widest, tally);
    }
  }

  const Grid<Cells>& grid_;
  StepSink& sink_;
  int size_;
  std::vector<Tally> columns_;  // those with at most one filled cell in the chosen rows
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
       .cost = 830,
       .groups = {"covered-sets"},
       .effort = kCoverEffort,
       .find = Finder([](const auto& grid, StepSink& sink) { find_sk_loops(grid, sink); })},
      {.name = "multi-sector-locked-set",
       .summary = "the cells where some rows cross some columns, with room for just as many digits",
       .cost = 835,
       .groups = {"covered-sets"},
       .effort = kCoverEffort,
       .find = Finder([](const auto& grid, StepSink& sink) { Crossings(grid, sink).run(); })},
  };
}

}  // namespace kempe
