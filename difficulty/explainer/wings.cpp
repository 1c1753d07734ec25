// A pivot that sees two cells of two digits, xz and yz, and itself holds xy or xyz: one of them is z.
#include <array>

#include "kempe/difficulty/explainer/techniques.hpp"

namespace kempe::explainer {
namespace {

template <class Cells>
Candidates find_wings(const Board& board, int pivot_size) {
  const Layout& layout = board.layout();
  const std::vector<Cells>& peers = layout.geometry().masks<Cells>().peers;
  Cells pincers;
  Cells pivots;
  for (Cell cell = 0; cell < layout.cell_count(); ++cell) {
    const int size = board.digits(cell).size();
    if (size == 2) pincers.insert(cell);
    if (size == pivot_size) pivots.insert(cell);
  }
  Candidates removals;
  Cells earlier;
  for (const Cell one : pincers) {
    for (const Cell other : earlier) {
      const DigitSet shared = board.digits(one) & board.digits(other);
      if (shared.size() != 1) continue;
      const DigitSet all = board.digits(one) | board.digits(other);
      const DigitSet wanted = pivot_size == 2 ? all - shared : all;
      for (const Cell pivot : pivots& peers[one] & peers[other]) {
        if (board.digits(pivot) != wanted) continue;
        const std::array holders{one, other, pivot};
        remove_where_seen(board, std::span(holders).first(pivot_size), shared.front(), removals);
      }
    }
    earlier.insert(one);
  }
  return removals;
}

}  // namespace

Candidates wing_removals(const Board& board, int pivot_size) {
  return board.layout().geometry().is_narrow() ? find_wings<NarrowCells>(board, pivot_size)
                                               : find_wings<WideCells>(board, pivot_size);
}

}  // namespace kempe::explainer
