#include "kempe/core/clashes.hpp"

#include <algorithm>

namespace kempe {
namespace {

bool can_reach_bounds(const Linear& linear, const Filling& grid, int size) {
  int least = 0;
  int most = 0;
  for (const auto [cell, weight] : linear.terms) {
    const int low = weight * (grid[cell] == kBlank ? 1 : grid[cell] + 1);
    const int high = weight * (grid[cell] == kBlank ? size : grid[cell] + 1);
    least += std::min(low, high);
    most += std::max(low, high);
  }
  return least <= linear.most && most >= linear.least;
}

bool has_agreeing_filling(const FillingTable& table, const Filling& grid) {
  return std::ranges::any_of(table.fillings, [&](const Filling& filling) {
    for (std::size_t i = 0; i < filling.size(); ++i) {
      const Digit digit = grid[table.cells[i]];
      if (digit == kBlank) continue;
      if (table.in_any_order ? std::ranges::count(filling, digit) == 0 : filling[i] != digit) return false;
    }
    return true;
  });
}

}  // namespace

WideCells clashing_cells(const Geometry& geometry, const Filling& grid) {
  WideCells cells;
  const auto add = [&](Cell cell) {
    if (grid[cell] != kBlank) cells.insert(cell);
  };
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (std::ranges::any_of(geometry.peers(cell), [&](Cell peer) { return grid[peer] == grid[cell]; })) add(cell);
  }
  for (const ConstraintDefinition& definition : geometry.definitions()) {
    for (const Linear& linear : definition.linears) {
      if (can_reach_bounds(linear, grid, geometry.size())) continue;
      for (const Linear::Term term : linear.terms) add(term.cell);
    }
    for (const FillingTable& table : definition.tables) {
      if (!has_agreeing_filling(table, grid)) std::ranges::for_each(table.cells, add);
    }
  }
  return cells;
}

}  // namespace kempe
