// A pivot that sees two cells of two digits, xz and yz, and itself holds xy or xyz: one of them is z.
#include <array>

#include "kempe/difficulty/explainer/techniques.hpp"

namespace kempe::explainer {
namespace {

template <class Cells>
Candidates find_wings(const Board& board, int pivot_size) {
  const Layout& layout = board.layout();
  const std::vector<Cells>& peers = layout.geometry().masks<Cells>().peers;
  std::vector<Cells> pincers(layout.size());  // by digit
  Cells pairs;
  Cells pivots;
  for (Cell cell = 0; cell < layout.cell_count(); ++cell) {
    const int size = board.digits(cell).size();
    pairs |= size == 2 ? Cells::of({cell}) : Cells{};
    pivots |= size == pivot_size ? Cells::of({cell}) : Cells{};
  }
  for (const Cell cell : pairs) {
    pincers[board.digits(cell).front()].insert(cell);
    pincers[board.digits(cell).back()].insert(cell);
  }
  Candidates removals;
  const auto join = [&](Cell pivot, Cell one, Digit y, Digit z) {
    for (const Cell other : peers[pivot] & pincers[y] & pincers[z]) {
      const std::array holders{one, other, pivot};
      remove_where_seen(board, std::span(holders).first(pivot_size), z, removals);
    }
  };
  for (const Cell pivot : pivots) {
    const DigitSet digits = board.digits(pivot);
    if (pivot_size == 2) {
      const Digit x = digits.front();
      const Digit y = digits.back();
      for (const Cell one : (peers[pivot] & pincers[x]) - pincers[y])
        join(pivot, one, y, board.digits(one).without(x).front());
      continue;
    }
    for (const Digit z : digits) {
      const DigitSet rest = digits.without(z);
      for (const Cell one : peers[pivot] & pincers[rest.front()] & pincers[z]) join(pivot, one, rest.back(), z);
    }
  }
  return removals;
}

}  // namespace

Candidates wing_removals(const Board& board, int pivot_size) {
  return board.layout().geometry().is_narrow() ? find_wings<NarrowCells>(board, pivot_size)
                                               : find_wings<WideCells>(board, pivot_size);
}

}  // namespace kempe::explainer
