#include "kempe/uniqueness/swap_search.hpp"

#include <utility>

namespace kempe {
namespace {

constexpr PartialSwap::Side kFrom = PartialSwap::kFrom;
constexpr PartialSwap::Side kTo = PartialSwap::kTo;

}  // namespace

SwapSearch::SwapSearch(const Geometry& geometry, std::vector<DigitSet> allowed, std::function<void()> spend,
                       std::function<bool(const Swap&)> admits)
    : geometry_(geometry),
      allowed_(std::move(allowed)),
      spend_(std::move(spend)),
      admits_(std::move(admits)),
      swap_(geometry) {}

std::optional<Swap> SwapSearch::smallest(const std::vector<DigitSet>& candidates, const std::vector<Cell>& seeds,
                                         int max_cells) {
  options_.assign(geometry_.cell_count(), {});
  active_.clear();
  for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
    const DigitSet own = candidates[cell];
    const DigitSet others = own.size() == 1 ? allowed_[cell] - own : own;
    if (own.size() > 2 || others.empty()) continue;
    options_[cell] = {own, others};
    active_.push_back(cell);
  }
  best_.reset();
  max_cells_ = max_cells;
  met_bound_ = false;
  bool has_changed = true;
  for (const Cell seed : seeds) {
    if (options_[seed][kFrom].any() && std::exchange(has_changed, false)) drop_unsupported();
    if (options_[seed][kFrom].empty()) continue;
    for (const Digit from : options_[seed][kFrom]) {
      for (const Digit to : options_[seed][kTo].without(from)) extend_by({seed, from, to});
    }
    options_[seed] = {};  // every swap through it has been seen
    has_changed = true;
  }
  if (best_) std::ranges::sort(*best_, {}, &Change::cell);
  return best_;
}

std::optional<Swap> SwapSearch::smaller_part(const Candidates& filling) {
  std::vector<DigitSet> candidates(geometry_.cell_count());
  std::vector<Cell> cells;
  for (const auto [cell, digit] : filling) {
    candidates[cell].insert(digit);
    cells.push_back(cell);
  }
  return smallest(candidates, cells, static_cast<int>(cells.size()) - 1);
}

// A digit can move in a house only if one cell can give it up and another can take it. Most searches end here.
void SwapSearch::drop_unsupported() {
  struct Offers {
    DigitSet from, to, twice;
  };
  std::vector<Offers> houses;
  for (std::size_t before = 0; before != active_.size();) {
    spend_();
    before = active_.size();
    houses.assign(geometry_.house_count(), {});
    for (const Cell cell : active_) {
      const auto [from, to] = options_[cell];
      for (const House house : geometry_.houses_of(cell)) {
        Offers& offers = houses[house];
        offers = {offers.from | from, offers.to | to, offers.twice | (offers.from & to) | (offers.to & from)};
      }
    }
    std::erase_if(active_, [&](Cell cell) {
      DigitSet movable = geometry_.digits();
      for (const House house : geometry_.houses_of(cell)) movable &= houses[house].twice;
      Sides& options = options_[cell];
      options[kTo] &= movable;
      if (options[kTo].empty() || !options[kFrom].within(movable)) options = {};
      return options[kFrom].empty();
    });
  }
}

// The digits that the cell can have on the other side if it fills the gap.
DigitSet SwapSearch::partners(PartialSwap::Gap gap, Cell cell) const {
  if (!options_[cell][gap.side].contains(gap.digit) || swap_.seen_by(gap.side, cell).contains(gap.digit)) return {};
  const PartialSwap::Side other = PartialSwap::opposite(gap.side);
  return options_[cell][other].without(gap.digit) - swap_.seen_by(other, cell);
}

void SwapSearch::extend_by(Change change) {
  spend_();
  swap_.push(change);
  const int needed = swap_.cells_needed();
  const auto ways = [&](PartialSwap::Gap gap, Cell cell) { return partners(gap, cell).size(); };
  if (swap_.size() + needed > max_cells_) {
    met_bound_ = true;
  } else if (needed == 0) {
    if (!admits_ || admits_(swap_.changes())) {
      best_ = swap_.changes();
      max_cells_ = swap_.size() - 1;
    }
  } else if (const std::optional<PartialSwap::Gap> gap = swap_.tightest_gap(ways)) {
    for (const Cell cell : geometry_.cells(gap->house)) {
      if (swap_.has(cell)) continue;
      for (const Digit other : partners(*gap, cell)) extend_by(gap->filled_by(cell, other));
    }
  }
  swap_.pop();
}

}  // namespace kempe
