#pragma once

#include <span>
#include <vector>

#include "kempe/core/position.hpp"
#include "kempe/difficulty/explainer/layout.hpp"

namespace kempe::explainer {

// The candidates of a position, seen from each of its truths. A truth that a placed digit meets has no options. The
// board notes when each house and digit last changed, so that a technique looks only at what is new to it.
class Board {
 public:
  using Time = unsigned;  // 0 is before all changes

  // The layout must outlive the board.
  Board(const Layout& layout, const Position& position);

  const Layout& layout() const { return *layout_; }
  Options options(int truth) const { return options_[truth]; }
  Options digits(Cell cell) const { return options_[cell]; }
  Options places(House house, Digit digit) const { return options_[layout_->truth_of(house, digit)]; }
  Options open_seats(House house) const { return open_seats_[house]; }
  int open_cells() const { return open_cells_; }
  bool is_solved() const { return open_cells_ == 0; }

  // The candidate must be there.
  void place(Candidate candidate);
  // Does nothing if it is gone. Leaves the cell open even if one digit remains.
  void remove(Candidate candidate);

  // The truths that have come down to one option, in that order. Some may have been met since.
  std::span<const int> singles() const { return {singles_.data(), single_count_}; }

  // Later changes count as made after the time returned.
  Time tick() { return now_++; }
  bool house_changed(House house, Time since) const { return house_times_[house] > since; }
  bool digit_changed(Digit digit, Time since) const { return digit_times_[digit] > since; }

 private:
  void take_out(Cell cell, Digit digit);

  const Layout* layout_;
  std::vector<Options> options_;
  std::vector<Options> open_seats_;
  int open_cells_ = 0;
  std::vector<int> singles_;
  std::size_t single_count_ = 0;
  Time now_ = 1;
  std::vector<Time> house_times_;
  std::vector<Time> digit_times_;
};

}  // namespace kempe::explainer
