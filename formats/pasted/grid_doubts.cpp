#include "kempe/formats/pasted/grid_doubts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/formats/pasted/grid_rows.hpp"
#include "kempe/formats/pasted/labels.hpp"

namespace kempe {

void refuse_damaged_grid(const std::vector<LineShape>& rows, const Position& position) {
  const Geometry& geometry = position.geometry();
  const Filling& givens = position.givens();
  const int size = geometry.size();
  const auto clashes = [&](Cell cell) {
    return position.is_given(cell) &&
           std::ranges::any_of(geometry.peers(cell), [&](Cell peer) { return givens[peer] == givens[cell]; });
  };
  const auto row_clashes = [&](int row) {
    for (int column = 0; column < size; ++column) {
      if (clashes(geometry.cell_at(row, column))) return true;
    }
    return false;
  };
  // A few givens alone are a clash that was meant, and regions repeat many rows.
  if (geometry.cell_count() - std::ranges::count(givens, kBlank) < size) return;
  std::vector<int> doubled;
  for (int row = 1; row < size; ++row) {
    if (rows[row].symbols == rows[row - 1].symbols && row_clashes(row)) doubled.push_back(row);
  }
  if (doubled.size() == 1) {
    throw InputError(fmt::format("the row on line {} repeats the one above it", rows[doubled.front()].number));
  }
  if (row_clashes(0) && column_labels(rows.front().row) > 0) {
    throw InputError(row_count_fault(size - 1, size) + " below the labels of the columns");
  }
}

}  // namespace kempe
