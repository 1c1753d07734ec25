// The bivalue universal grave: if every open truth had exactly two options, the solutions would come in pairs. So one
// of the extra candidates, without which that would be so, is true.
#include <algorithm>

#include "kempe/core/sort_unique.hpp"
#include "kempe/difficulty/explainer/subsets.hpp"
#include "kempe/difficulty/explainer/techniques.hpp"

namespace kempe::explainer {
namespace {

// Explainer's guess: of a digit with more than two places in a house, the one place in a cell with more than two
// digits; or every such place, if it is the same digit in all houses.
Candidates guess_extras(const Board& board) {
  const Layout& layout = board.layout();
  Candidates certain;
  Candidates all;
  DigitSet digits;
  for (int truth = layout.cell_count(); truth < layout.truth_count(); ++truth) {
    const Options places = board.options(truth);
    if (places.size() <= 2) continue;
    const std::size_t before = all.size();
    for (const int place : places) {
      const Candidate candidate = layout.candidate(truth, place);
      if (board.digits(candidate.cell).size() > 2) all.push_back(candidate);
    }
    if (all.size() == before) return {};
    if (all.size() == before + 1) certain.push_back(all.back());
    digits.insert(all.back().digit);
  }
  Candidates extras = digits.size() == 1 ? all : certain;
  sort_unique(extras);
  return extras;
}

// Each type needs one extra digit, or all the cells with extras in one house.
bool may_be_usable(const Board& board) {
  const Layout& layout = board.layout();
  DigitSet shared = layout.geometry().digits();
  int crowded = 0;
  for (Cell cell = 0; cell < layout.cell_count(); ++cell) {
    if (board.digits(cell).size() <= 2) continue;
    shared &= board.digits(cell);
    if (++crowded > layout.size() && shared.empty()) return false;
  }
  return true;
}

bool leaves_a_grave(Board board, const Candidates& extras) {
  const Layout& layout = board.layout();
  for (const Candidate extra : extras) board.remove(extra);
  for (Cell cell = 0; cell < layout.cell_count(); ++cell) {
    const Seat& seat = layout.seats(cell).front();
    if (board.open_seats(seat.house).contains(seat.index) && board.digits(cell).size() != 2) return false;
  }
  for (int truth = layout.cell_count(); truth < layout.truth_count(); ++truth) {
    if (board.options(truth).any() && board.options(truth).size() != 2) return false;
  }
  return true;
}

class Grave {
 public:
  Grave(const Board& board, Candidates extras) : board_(board), layout_(board.layout()), extras_(std::move(extras)) {
    for (const auto [cell, digit] : extras_) {
      if (cells_.empty() || cells_.back() != cell) cells_.push_back(cell);
      digits_.insert(digit);
    }
  }

  std::optional<Move> use() {
    if (cells_.size() == 1) {
      keep_extras_and({});
      return made(5.6, {"BUG type 1", "BUG1"});
    }
    if (digits_.size() == 1) remove_where_seen(board_, cells_, digits_.front(), removals_);
    if (!removals_.empty()) return made(5.7, {"BUG type 2", "BUG2"});

    // The two cells are the places of the shared digit in their house, so it is in the one that has no extra.
    const DigitSet shared = (board_.digits(cells_[0]) & board_.digits(cells_[1])) - digits_;
    if (cells_.size() == 2 && shared.size() == 1 && layout_.geometry().sees(cells_[0], cells_[1])) {
      keep_extras_and(shared);
      return made(5.7, {"BUG type 4", "BUG4"});
    }
    for (int size = 2; digits_.size() > 1 && size <= 6; ++size) {
      for (const Seat& seat : layout_.seats(cells_[0])) {
        use_naked_set(seat.house, size);
        if (!removals_.empty()) return made(5.7 + (size - 1) * 0.1, {"BUG type 3", "BUG3"});
      }
    }
    return std::nullopt;
  }

 private:
  Move made(double score, Name name) { return {{score, name}, std::move(removals_)}; }

  void keep_extras_and(DigitSet kept) {
    for (const Cell cell : cells_) {
      for (const Digit digit : board_.digits(cell) - kept) {
        if (!std::ranges::binary_search(extras_, Candidate{cell, digit})) removals_.push_back({cell, digit});
      }
    }
  }

  // If all the extras are in the house, they act as one cell.
  void use_naked_set(House house, int size) {
    Options others = board_.open_seats(house);
    for (const Cell cell : cells_) {
      const int seat = layout_.seat_in(house, cell);
      if (seat < 0) return;
      others.erase(seat);
    }
    if (others.size() < size) return;
    OptionTable table;
    tabulate(table, layout_.size(), 2, size, [&](int seat) { return board_.digits(layout_.cell_at(house, seat)); });
    const auto keep = [&](Options chosen, DigitSet digits) {
      if (removals_.empty() && digits_.within(digits))
        remove_for_naked_set(board_, house, board_.open_seats(house) - (others - chosen), digits, removals_);
    };
    each_tight_subset(table.data(), others, size - 1, size, keep);
  }

  const Board& board_;
  const Layout& layout_;
  Candidates extras_;  // sorted
  std::vector<Cell> cells_;
  DigitSet digits_;
  Candidates removals_;
};

}  // namespace

std::optional<Move> find_bivalue_grave(const Board& board) {
  if (!may_be_usable(board)) return std::nullopt;
  Candidates extras = guess_extras(board);
  if (extras.empty() || !leaves_a_grave(board, extras)) return std::nullopt;
  return Grave(board, std::move(extras)).use();
}

}  // namespace kempe::explainer
