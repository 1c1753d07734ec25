#include "kempe/core/clashes.hpp"

#include <algorithm>

namespace kempe {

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
      if (may_be_met(linear, grid, geometry.size())) continue;
      for (const Linear::Term term : linear.terms) add(term.cell);
    }
    for (const FillingTable& table : definition.tables) {
      if (!may_be_met(table, grid, geometry.size())) std::ranges::for_each(table.cells, add);
    }
  }
  return cells;
}

}  // namespace kempe
