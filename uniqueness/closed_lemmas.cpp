// Both searches grow a system from one cell, by giving each house that it enters the digit that it lacks there. Each
// cell spends its other candidates from a budget of escapes, which keeps the branching low.

#include "kempe/uniqueness/closed_lemmas.hpp"

#include <set>
#include <utility>

#include "kempe/rules/engines/kept_swaps.hpp"
#include "kempe/rules/engines/lemmas.hpp"
#include "kempe/uniqueness/closed_argument.hpp"
#include "kempe/uniqueness/digit_pair.hpp"
#include "kempe/uniqueness/partial_swap.hpp"

namespace kempe {
namespace {

// Systems of more digits are far dearer to find, and with more escapes than this they seldom help.
constexpr int kMostSwapEscapes = 3;
constexpr int kMostSwapCells = 12;

int escapes_beside(const Position& position, Cell cell, DigitSet swapped) {
  return (position.candidates(cell) - swapped).size();
}

// The swap is connected, so each of its cells decides all the others, and it has no filling but its two sides.
void offer_swap(const Position& position, Swap swap, StepSink& sink) {
  if (!keeps_constraints_both_ways(position, swap)) return;
  std::ranges::sort(swap, {}, &Change::cell);
  Candidates escapes;
  Truths truths;
  for (const auto [cell, from, to] : swap) {
    truths.push_back(Truth::of_cell(cell));
    for (const Digit digit : position.candidates(cell).without(from).without(to)) escapes.push_back({cell, digit});
  }
  std::vector<Candidates> closed = {before(swap), after(swap)};
  std::erase_if(closed, [&](const Candidates& filling) { return !is_present(position, filling); });
  sink.offer(closed_system_lemma(std::move(escapes), std::move(truths), std::move(closed)));
}

template <class Cells>
class PairSystems {
 public:
  PairSystems(const Grid<Cells>& grid, StepSink& sink, Digit one, Digit other, std::optional<SystemFrame> frame)
      : grid_(grid), sink_(sink), digits_{one, other}, frame_(frame) {}

  // Each system starts at its first open cell. One that has both its fillings is taken from the first digit.
  void run() {
    const DigitPair<Cells> pair(grid_, digits_[0], digits_[1]);
    Cells free = pair.free();
    for (const Cell seed : free& grid_.open()) {
      for (const int side : {0, 1}) {
        if (pair.now().live[side].contains(seed))
          enter(seed, side, {pair.now().live[0] & free, pair.now().live[1] & free}, 0, 0);
      }
      free.erase(seed);
    }
  }

 private:
  using Sides = std::array<Cells, 2>;

  // The houses of the changes before `settled` have both digits.
  void enter(Cell cell, int side, Sides live, int escapes, std::size_t settled) {
    escapes += escapes_beside(grid_.position(), cell, DigitSet::from(digits_));
    if (escapes > kMostEscapes || (swap_.size() == 4 && frame_ && frame_ != SystemFrame::kLoop)) return;
    sink_.spend();
    live[side] -= grid_.peers(cell);
    for (Cells& cells : live) cells.erase(cell);
    held_[side].insert(cell);
    swap_.push_back({cell, digits_[side], digits_[1 - side]});
    extend(live, escapes, settled);
    swap_.pop_back();
    held_[side].erase(cell);
  }

  // Fills the gap that has the fewest cells left for it.
  void extend(const Sides& live, int escapes, std::size_t settled) {
    std::optional<std::pair<Cells, int>> tightest;
    for (std::size_t i = settled; i < swap_.size(); ++i) {
      const int side = swap_[i].to == digits_[0] ? 0 : 1;
      for (const House house : grid_.geometry().houses_of(swap_[i].cell)) {
        if (held_[side].meets(grid_.house(house))) continue;
        const Cells options = live[side] & grid_.house(house);
        if (options.empty()) return;
        if (!tightest || options.size() < tightest->first.size()) tightest = {options, side};
      }
      if (!tightest) settled = i + 1;
    }
    if (!tightest) return offer();
    for (const Cell cell : tightest->first) enter(cell, tightest->second, live, escapes, settled);
  }

  void offer() {
    if (frame_ && frame_ != frame_of(grid_, held_[0] | held_[1])) return;
    if (swap_.front().from == digits_[0] || !is_present(grid_.position(), after(swap_)))
      offer_swap(grid_.position(), swap_, sink_);
  }

  const Grid<Cells>& grid_;
  StepSink& sink_;
  std::array<Digit, 2> digits_;
  std::optional<SystemFrame> frame_;
  Sides held_;
  Swap swap_;
};

class ManyDigitSystems {
 public:
  ManyDigitSystems(const Position& position, StepSink& sink)
      : position_(position), sink_(sink), swap_(position.geometry()), digits_(position.geometry().cell_count()) {
    for (Cell cell = 0; cell < std::ssize(digits_); ++cell) {
      if (position.candidates(cell).size() >= 2) digits_[cell] = position.candidates(cell);
    }
  }

  // A system has more cells than escapes, so it can start at its first cell that has none.
  void run() {
    for (Cell seed = 0; seed < std::ssize(digits_); ++seed) {
      if (digits_[seed].size() != 2) continue;
      const DigitSet own = std::exchange(digits_[seed], {});
      enter({seed, own.front(), own.back()}, kMostSwapEscapes);
    }
  }

 private:
  // The digits that the cell can have on the other side if it fills the gap.
  DigitSet partners(PartialSwap::Gap gap, Cell cell, int budget) const {
    const DigitSet own = digits_[cell];
    if (!own.contains(gap.digit) || own.size() - 2 > budget || swap_.seen_by(gap.side, cell).contains(gap.digit))
      return {};
    return own.without(gap.digit) - swap_.seen_by(PartialSwap::opposite(gap.side), cell);
  }

  void enter(Change change, int budget) {
    sink_.spend();
    swap_.push(change);
    const int needed = swap_.cells_needed();
    if (needed == 0 && swap_.digits().size() > 2) offer_swap(position_, swap_.changes(), sink_);
    if (needed > 0 && swap_.size() + needed <= kMostSwapCells) fill_tightest_gap(budget);
    swap_.pop();
  }

  void fill_tightest_gap(int budget) {
    const auto gap =
        swap_.tightest_gap([&](PartialSwap::Gap each, Cell cell) { return partners(each, cell, budget).size(); });
    if (!gap) return;
    for (const Cell cell : position_.geometry().cells(gap->house)) {
      if (swap_.has(cell)) continue;
      for (const Digit other : partners(*gap, cell, budget))
        enter(gap->filled_by(cell, other), budget - (digits_[cell].size() - 2));
    }
  }

  const Position& position_;
  StepSink& sink_;
  PartialSwap swap_;
  std::vector<DigitSet> digits_;  // of the cells that may still take part
};

// Several rules have each frame, and the first of them offers its systems for all.
struct OfferedFrames {
  template <class Cells>
  explicit OfferedFrames(const Grid<Cells>& /*grid*/) {}

  std::set<SystemFrame> frames;
};

template <class Cells>
void offer_pair_systems(const Grid<Cells>& grid, StepSink& sink, std::optional<SystemFrame> frame) {
  if (frame && sink.is_in_use("closed-system")) return;
  if (frame && !grid.template derived<OfferedFrames>().frames.insert(*frame).second) return;
  for (Digit one = 0; one < grid.size(); ++one) {
    for (Digit other = one + 1; other < grid.size(); ++other) PairSystems<Cells>(grid, sink, one, other, frame).run();
  }
}

}  // namespace

Finder two_digit_lemmas(std::optional<SystemFrame> frame) {
  return Finder([frame](const auto& grid, StepSink& sink) { offer_pair_systems(grid, sink, frame); });
}

Finder many_digit_lemmas() {
  return Finder([](const auto& grid, StepSink& sink) { ManyDigitSystems(grid.position(), sink).run(); });
}

}  // namespace kempe
