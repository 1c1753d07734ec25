#include <algorithm>
#include <array>
#include <cassert>

#include "kempe/difficulty/explainer/techniques.hpp"

namespace kempe::explainer {

void remove_where_seen(const Board& board, std::span<const Cell> cells, Digit digit, Candidates& removals) {
  const Layout& layout = board.layout();
  for (const Seat& seat : layout.seats(cells.front())) {
    for (const int index : board.places(seat.house, digit) & seat.new_peers) {
      const Cell victim = layout.cell_at(seat.house, index);
      const auto sees = [&](Cell cell) { return layout.geometry().sees(cell, victim); };
      if (std::ranges::all_of(cells.subspan(1), sees)) removals.push_back({victim, digit});
    }
  }
}

void remove_where_seen(const Board& board, House house, Options seats, Digit digit, Candidates& removals) {
  std::array<Cell, kMaxSize> cells;
  std::size_t count = 0;
  for (const int seat : board.places(house, digit) & seats) cells[count++] = board.layout().cell_at(house, seat);
  assert(count > 0);
  remove_where_seen(board, std::span(cells).first(count), digit, removals);
}

void remove_for_naked_set(const Board& board, House house, Options seats, DigitSet digits, Candidates& removals) {
  if (board.layout().has_extra_houses()) {
    for (const Digit digit : digits) remove_where_seen(board, house, seats, digit, removals);
  } else {
    remove_from_seats(board, house, board.open_seats(house) - seats, digits, removals);
  }
}

void remove_from_seats(const Board& board, House house, Options seats, DigitSet digits, Candidates& removals) {
  for (const int seat : seats) {
    const Cell cell = board.layout().cell_at(house, seat);
    for (const Digit digit : board.digits(cell) & digits) removals.push_back({cell, digit});
  }
}

}  // namespace kempe::explainer
