#include "kempe/difficulty/explainer/board.hpp"

#include <cassert>
#include <utility>

namespace kempe::explainer {

Board::Board(const Layout& layout, const Position& position)
    : layout_(&layout),
      options_(layout.truth_count()),
      open_seats_(layout.house_count()),
      singles_(layout.truth_count() + 1),
      house_times_(layout.house_count(), now_),
      digit_times_(layout.size(), now_) {
  for (Cell cell = 0; cell < layout.cell_count(); ++cell) {
    if (position.is_filled(cell)) continue;
    ++open_cells_;
    const DigitSet digits = position.candidates(cell);
    options_[cell] = digits;
    for (const Seat& seat : layout.seats(cell)) {
      const Options own = Options::of({seat.index});
      open_seats_[seat.house] |= own;
      for (const Digit digit : digits) options_[seat.truths + digit] |= own;
    }
  }
  std::size_t count = 0;
  for (int truth = layout.truth_count() - 1; truth >= 0; --truth) {
    singles_[count] = truth;
    count += static_cast<std::size_t>(options_[truth].size() == 1);
  }
  single_count_ = count;
  for (const HouseCells& window : layout.implied_windows()) {
    for (const Cell filled : window.cells) {
      if (!position.is_filled(filled)) continue;
      for (const Cell cell : window.cells) remove({cell, position.filling()[filled]});
    }
  }
}

// A truth comes down to one option at most once, so `singles_` always has a free place. Each truth is written there,
// and kept only if it is a single, which spares a branch.
inline void Board::take_out(Cell cell, Digit digit) {
  std::size_t count = single_count_;
  const auto drop = [&](int truth, int option) {
    const Options left = options_[truth].without(option);
    options_[truth] = left;
    assert(count < singles_.size());
    singles_[count] = truth;
    count += static_cast<std::size_t>(left.size() == 1);
  };
  drop(cell, digit);
  for (const Seat& seat : layout_->seats(cell)) {
    drop(seat.truths + digit, seat.index);
    house_times_[seat.house] = now_;
  }
  digit_times_[digit] = now_;
  single_count_ = count;
}

void Board::remove(Candidate candidate) {
  if (digits(candidate.cell).contains(candidate.digit)) take_out(candidate.cell, candidate.digit);
}

void Board::place(Candidate candidate) {
  const auto [cell, digit] = candidate;
  assert(digits(cell).contains(digit));
  for (const Digit other : std::exchange(options_[cell], {}).without(digit)) take_out(cell, other);
  for (const Seat& seat : layout_->seats(cell)) {
    for (const int index : std::exchange(options_[seat.truths + digit], {}).without(seat.index)) {
      take_out(layout_->cell_at(seat.house, index), digit);
    }
    open_seats_[seat.house].erase(seat.index);
    house_times_[seat.house] = now_;
  }
  digit_times_[digit] = now_;
  --open_cells_;
}

}  // namespace kempe::explainer
