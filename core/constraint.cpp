#include "kempe/core/constraint.hpp"

#include <algorithm>

#include "kempe/core/sort_unique.hpp"

namespace kempe {
namespace {

bool is_met(const std::vector<Cell>& differ, const Filling& grid) {
  DigitSet seen;
  for (const Cell cell : differ) {
    if (grid[cell] == kBlank) continue;
    if (seen.contains(grid[cell])) return false;
    seen.insert(grid[cell]);
  }
  return true;
}

bool is_met(const Linear& linear, const Filling& grid) {
  int sum = 0;
  for (const auto [cell, weight] : linear.terms) {
    if (grid[cell] == kBlank) return true;
    sum += weight * (grid[cell] + 1);
  }
  return linear.least <= sum && sum <= linear.most;
}

bool is_met(const FillingTable& table, const Filling& grid) {
  Filling own;
  for (const Cell cell : table.cells) {
    if (grid[cell] == kBlank) return true;
    own.push_back(grid[cell]);
  }
  return std::ranges::any_of(table.fillings, [&](const Filling& allowed) {
    return table.in_any_order ? std::ranges::is_permutation(allowed, own) : allowed == own;
  });
}

}  // namespace

std::vector<Cell> cited_cells(const ConstraintDefinition& definition) {
  std::vector<Cell> cells;
  for (const Linear& linear : definition.linears) {
    for (const Linear::Term term : linear.terms) cells.push_back(term.cell);
  }
  for (const FillingTable& table : definition.tables) cells.insert(cells.end(), table.cells.begin(), table.cells.end());
  sort_unique(cells);
  return cells;
}

bool is_met(const ConstraintDefinition& definition, const Filling& grid) {
  const auto holds = [&](const auto& part) { return is_met(part, grid); };
  return std::ranges::all_of(definition.differ, holds) && std::ranges::all_of(definition.linears, holds) &&
         std::ranges::all_of(definition.tables, holds);
}

bool may_be_met(const Linear& linear, const Filling& grid, int size) {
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

bool may_be_met(const FillingTable& table, const Filling& grid, int /*size*/) {
  return std::ranges::any_of(table.fillings, [&](const Filling& filling) {
    for (std::size_t i = 0; i < filling.size(); ++i) {
      const Digit digit = grid[table.cells[i]];
      if (digit == kBlank) continue;
      if (table.in_any_order ? std::ranges::count(filling, digit) == 0 : filling[i] != digit) return false;
    }
    return true;
  });
}

}  // namespace kempe
