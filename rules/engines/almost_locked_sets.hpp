#pragma once

// An almost locked set is n cells of a house with n + 1 digits between them. If it loses one digit, it holds all the
// others.

#include <algorithm>
#include <vector>

#include "kempe/rules/rule.hpp"

namespace kempe {

template <class Cells>
struct CellGroup {
  Cells cells;
  DigitSet digits;
  int spare() const { return digits.size() - cells.size(); }
};

// Visits each set of at most `largest` of the cells that has at most `spare` more digits than cells, and at least one.
template <class Cells, class Visit>
void for_each_tight_group(const Grid<Cells>& grid, StepSink& sink, Cells options, int largest, int spare,
                          const Visit& visit, const CellGroup<Cells>& so_far = {}) {
  for (const Cell cell : Cells(options)) {
    sink.spend();
    options.erase(cell);
    const CellGroup<Cells> group{so_far.cells.with(cell), so_far.digits | grid.candidates(cell)};
    const int room = std::min(largest - group.cells.size(), options.size());
    if (group.spare() < 1 || group.spare() - room > spare) continue;
    if (group.spare() <= spare) visit(group);
    if (room > 0) for_each_tight_group(grid, sink, options, largest, spare, visit, group);
  }
}

// On 9x9 every set counts. Beyond it their number doubles with each cell, so by default they have at most four.
template <class Cells>
int largest_group(const Grid<Cells>& grid, StepSink& sink) {
  return grid.size() <= 9 || sink.may_exceed_bound() ? grid.size() - 1 : 4;
}

template <class Cells>
struct AlmostLockedSets {
  std::vector<CellGroup<Cells>> all;  // smallest first

  AlmostLockedSets(const Grid<Cells>& grid, StepSink& sink, int largest) {
    for (House house = 0; house < grid.house_count(); ++house) {
      for_each_tight_group(grid, sink, grid.house(house) & grid.open(), largest, 1, [&](const CellGroup<Cells>& set) {
        if (grid.house_holding(set.cells) == house) all.push_back(set);
      });
    }
    std::ranges::stable_sort(all, {}, [](const CellGroup<Cells>& set) { return set.cells.size(); });
  }
};

template <class Cells>
const std::vector<CellGroup<Cells>>& almost_locked_sets(const Grid<Cells>& grid, StepSink& sink) {
  return grid.template derived<AlmostLockedSets<Cells>>(sink, largest_group(grid, sink)).all;
}

}  // namespace kempe
