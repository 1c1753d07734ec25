// Unique rectangles and loops: a ring of cells that all hold two digits, with a pair in each house that it meets, is a
// closed system, so one of the extra digits in it is true. Explainer allows two cells with extras, or any number with
// the same one. The lowest score wins, then the lowest type, then the first found.
#include <algorithm>
#include <array>
#include <tuple>

#include "kempe/difficulty/explainer/subsets.hpp"
#include "kempe/difficulty/explainer/techniques.hpp"

namespace kempe::explainer {
namespace {

double loop_score(std::size_t length) {
  double score = 4.5;
  if (length >= 10) score += 0.3;
  if (length >= 6) score += length >= 8 ? 0.2 : 0.1;
  return score;
}

Name loop_name(std::size_t length, int type) {
  constexpr auto kRectangles = std::to_array<Name>({{"Unique Rectangle type 1", "UR1"},
                                                    {"Unique Rectangle type 2", "UR2"},
                                                    {"Unique Rectangle type 3", "UR3"},
                                                    {"Unique Rectangle type 4", "UR4"}});
  constexpr auto kLoops = std::to_array<Name>({{"Unique Loop type 1", "UL1"},
                                               {"Unique Loop type 2", "UL2"},
                                               {"Unique Loop type 3", "UL3"},
                                               {"Unique Loop type 4", "UL4"}});
  if (length == 4) return kRectangles[type - 1];
  return {kLoops[type - 1].text, kLoops[type - 1].code, static_cast<int>(length)};
}

class Loops {
 public:
  Loops(const Board& board, const Deadline& deadline)
      : board_(board), layout_(board.layout()), deadline_(deadline), parities_(layout_.house_count()) {}

  std::optional<Move> find() {
    for (Cell start = 0; start < layout_.cell_count(); ++start) {
      pair_ = board_.digits(start);
      if (pair_.size() != 2 || !can_join(start, 1)) continue;
      int twins = 0;
      for (Cell cell = start + 1; cell < layout_.cell_count(); ++cell)
        twins += static_cast<int>(board_.digits(cell) == pair_);
      longest_mixed_ = twins + 3;
      extend(start, {});
    }
    return std::move(best_);
  }

 private:
  static constexpr int kBoth = 3;

  Options holders(House house) const {
    return board_.places(house, pair_.front()) & board_.places(house, pair_.back());
  }

  // In each house the cell needs a second cell with both digits, and no cell of its own parity.
  bool can_join(Cell cell, int parity) const {
    for (const Seat& seat : layout_.seats(cell)) {
      if ((parities_[seat.house] & parity) != 0 || holders(seat.house).size() < 2) return false;
    }
    return true;
  }

  void toggle(Cell cell, int parity) {
    for (const Seat& seat : layout_.seats(cell)) {
      parities_[seat.house] ^= parity;
      houses_with_one_ += parities_[seat.house] == 0 || parities_[seat.house] == kBoth ? -1 : 1;
    }
  }

  void extend(Cell cell, DigitSet extras) {
    const DigitSet own = board_.digits(cell) - pair_;
    extras |= own;
    const int parity = 1 + static_cast<int>(loop_.size() % 2);
    // A loop through an earlier cell without extras was found from there.
    const bool allowed = own.any() ? roofs_.size() < 2 || extras.size() == 1 : loop_.empty() || cell > loop_.front();
    if (extras.size() > 1 && std::max<std::size_t>(4, loop_.size() + 1) > longest_mixed_) return;
    if (!allowed || !can_join(cell, parity) || (best_ && loop_score(loop_.size() + 1) > best_->score.value)) return;
    if (++visits_ % 4096 == 0) deadline_.throw_if_passed();

    loop_.push_back(cell);
    if (own.any()) roofs_.push_back(cell);
    toggle(cell, parity);
    if (houses_with_one_ == 0) {
      if (layout_.geometry().sees(cell, loop_.front())) judge(extras);
    } else {
      for (const Seat& seat : layout_.seats(cell)) {
        if (parities_[seat.house] == kBoth) continue;
        for (const int index : holders(seat.house) & seat.new_peers) extend(layout_.cell_at(seat.house, index), extras);
      }
    }
    toggle(cell, parity);
    if (own.any()) roofs_.pop_back();
    loop_.pop_back();
  }

  // Offers the removals gathered since the last offer.
  void offer(int type, int steps_up = 0) {
    const double score = loop_score(loop_.size()) + steps_up * 0.1;
    if (!removals_.empty() && (!best_ || std::tie(score, type) < std::tie(best_->score.value, best_type_))) {
      best_ = Move{{score, loop_name(loop_.size(), type)}, removals_};
      best_type_ = type;
    }
    removals_.clear();
  }

  void judge(DigitSet extras) {
    if (roofs_.size() == 1) {
      for (const Digit digit : pair_) removals_.push_back({roofs_[0], digit});
      offer(1);
    } else if (extras.size() == 1) {
      remove_where_seen(board_, roofs_, extras.front(), removals_);
      offer(2);
    }
    if (roofs_.size() != 2) return;
    for (int size = 2; extras.size() > 1 && 2 * size <= layout_.size(); ++size) {
      each_roof_house([&](House house, int first, int second) {
        judge_naked_sets(house, Options::of({first, second}), extras, size);
        judge_hidden_sets(house, first, second, extras, size);
      });
    }
    for (const Digit locked : pair_) {
      each_roof_house([&](House house, int first, int second) {
        const Options roofs = Options::of({first, second});
        if (board_.places(house, locked) == roofs)
          remove_from_seats(board_, house, roofs, pair_.without(locked), removals_);
        offer(4);
      });
    }
  }

  template <class Visit>
  void each_roof_house(Visit visit) const {
    for (const Seat& seat : layout_.seats(roofs_[0])) {
      const int second = layout_.seat_in(seat.house, roofs_[1]);
      if (second >= 0) visit(seat.house, seat.index, second);
    }
  }

  // The two cells with extras act as one cell that holds just those.
  void judge_naked_sets(House house, Options roofs, DigitSet extras, int size) {
    if (2 * size > board_.open_seats(house).size() || extras.size() > size) return;
    OptionTable table;
    const Options seats =
        tabulate(table, layout_.size(), 2, size, [&](int seat) { return board_.digits(layout_.cell_at(house, seat)); });
    const auto keep = [&](Options chosen, DigitSet digits) {
      DigitSet named = extras & board_.digits(roofs_[0]) & board_.digits(roofs_[1]);
      for (const int seat : chosen) named |= table[seat];
      if (named != digits) return;
      remove_for_naked_set(board_, house, chosen | roofs, digits, removals_);
      offer(3, size - 1);
    };
    each_tight_subset(table.data(), seats - roofs, size - 1, size, keep, extras);
  }

  // They also act as one place for the two digits of the loop.
  void judge_hidden_sets(House house, int first, int second, DigitSet extras, int size) {
    if (2 * size >= board_.open_seats(house).size()) return;
    OptionTable table;
    const DigitSet digits = tabulate(table, layout_.size(), 1, size,
                                     [&](Digit digit) { return board_.places(house, digit).without(second); });
    const auto keep = [&](DigitSet chosen, Options seats) {
      remove_from_seats(board_, house, seats.without(first), layout_.geometry().digits() - chosen, removals_);
      offer(3, size - 2);
    };
    each_tight_subset(table.data(), digits - pair_ - extras, size - 2, size, keep,
                      table[pair_.front()] | table[pair_.back()], pair_);
  }

  const Board& board_;
  const Layout& layout_;
  const Deadline& deadline_;
  unsigned visits_ = 0;
  DigitSet pair_;
  std::size_t longest_mixed_ = 0;  // a loop with several extra digits has only two cells that hold any
  std::vector<Cell> loop_;
  std::vector<Cell> roofs_;    // the cells with extras
  std::vector<int> parities_;  // for each house, a bit for an odd and for an even cell of the loop
  int houses_with_one_ = 0;    // the houses with just one
  Candidates removals_;
  std::optional<Move> best_;
  int best_type_ = 0;
};

}  // namespace

std::optional<Move> find_unique_loop(const Board& board, const Deadline& deadline) {
  return Loops(board, deadline).find();
}

}  // namespace kempe::explainer
