#include "kempe/difficulty/human/sight.hpp"

#include <algorithm>
#include <utility>

namespace kempe {

Sight::Sight(Sheet sheet, bool sees_pointing) : sheet_(std::move(sheet)) {
  const HumanBoard& board = sheet_.board();
  open_in_.resize(board.house_count());
  closed_.resize(board.house_count() * board.size);
  for (House house = 0; house < board.house_count(); ++house) {
    if (sees_pointing && board.houses[house].is_block) blocks_.push_back(house);
  }
  for (Cell cell = 0; cell < board.cell_count(); ++cell) {
    if (!sheet_.is_open(cell)) continue;
    open_.push_back(cell);
    for (const HumanBoard::Seat seat : board.seats[cell]) ++open_in_[seat.house];
  }
  for (Digit digit = 0; digit < board.size; ++digit) point(digit);
  hidden_.resize(board.cell_count());
  find_hidden(DigitSet::below(board.size));
}

// Only a digit that has lost a place can show anew.
void Sight::find_hidden(DigitSet digits) {
  const HumanBoard& board = sheet_.board();
  for (const Cell cell : open_) {
    const Digit digit = board.solution[cell];
    if (!digits.contains(digit)) continue;
    Ways found;
    for (const auto [house, slot] : board.seats[cell]) {
      const Slots others = sheet_.places(house, digit).without(slot);
      const int alone = others.empty() ? 1 : 0;
      (board.houses[house].is_block ? found.blocks : found.lines) += alone;
      found.pointing |= others.within(closed_[house * board.size + digit]);
    }
    found.pointing &= found.blocks + found.lines == 0;
    hidden_[cell] = found;
  }
}

// Places only go, so what a block has closed stays closed.
void Sight::point(House block, Digit digit) {
  const HumanBoard& board = sheet_.board();
  const Slots places = sheet_.places(block, digit);
  if (!sheet_.is_open(board.houses[block].cells[places.front()])) return;
  for (const auto& [other, in_block, in_other] : board.houses[block].crossings) {
    if (!places.within(in_block)) continue;
    for (const int victim : sheet_.places(other, digit) - in_other - closed_[other * board.size + digit]) {
      for (const auto [house, slot] : board.seats[board.houses[other].cells[victim]]) {
        closed_[house * board.size + digit].insert(slot);
      }
    }
  }
}

void Sight::point(Digit digit) {
  for (const House block : blocks_) point(block, digit);
}

void Sight::fill(Cell cell) {
  const HumanBoard& board = sheet_.board();
  const Digit digit = board.solution[cell];
  const DigitSet before = sheet_.candidates(cell);
  sheet_.place({cell, digit});
  open_.erase(std::ranges::find(open_, cell));
  point(digit);
  for (const HumanBoard::Seat seat : board.seats[cell]) {
    --open_in_[seat.house];
    if (blocks_.empty() || !board.houses[seat.house].is_block) continue;
    for (const Digit other : before.without(digit)) point(seat.house, other);
  }
  find_hidden(before);
}

void Sight::remove(const Candidates& candidates) {
  DigitSet digits;
  for (const Candidate candidate : candidates) {
    sheet_.remove(candidate);
    digits.insert(candidate.digit);
  }
  for (const Digit digit : digits) point(digit);
  find_hidden(digits);
}

}  // namespace kempe
