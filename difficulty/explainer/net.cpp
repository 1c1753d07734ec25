#include "kempe/difficulty/explainer/net.hpp"

namespace kempe::explainer {

void Net::build(const Board& board) {
  const Layout& layout = board.layout();
  board_ = &board;
  digits_ = layout.size();
  nodes_.resize(layout.cell_count() * digits_);
  candidates_.resize(nodes_.size());
  int count = 0;
  std::size_t memberships = 0;
  for (Cell cell = 0; cell < layout.cell_count(); ++cell) {
    const DigitSet digits = board.digits(cell);
    if (digits.size() < 2) continue;
    memberships += digits.size() * (layout.seats(cell).size() + 1);
    for (const Digit digit : digits) {
      nodes_[cell * digits_ + digit] = count;
      candidates_[count++] = {cell, digit};
    }
  }
  size_ = count;

  in_cell_.resize(count);
  tallies_.assign(layout.truth_count(), {});
  Node* conflicting = conflicts_.restart(count, memberships * (digits_ - 1));
  int* truth = truths_.restart(count, memberships);
  for (int own = 0; own < count; ++own) {
    const auto [cell, digit] = candidates_[own];
    const DigitSet others = board.digits(cell).without(digit);
    for (const Digit other : others) *conflicting++ = node({cell, other});
    in_cell_[own] = others.size();
    tallies_[cell].add(own);
    *truth++ = cell;
    for (const Seat& seat : layout.seats(cell)) {
      const int places = seat.truths + digit;
      for (const int index : board.options(places) & seat.new_peers) {
        *conflicting++ = node({layout.cell_at(seat.house, index), digit});
      }
      tallies_[places].add(own);
      *truth++ = places;
    }
    conflicts_.close(own, conflicting);
    truths_.close(own, truth);
  }
}

}  // namespace kempe::explainer
