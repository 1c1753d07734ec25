// A beam search over sets of houses, each added or subtracted. A set is reduced by whichever equations of the puzzle
// bring its weights nearer to zero, and those sets that leave the fewest cells are grown by one more house.

#include "kempe/search/house_sums.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <set>
#include <utility>

#include "kempe/core/sort_unique.hpp"

namespace kempe {
namespace {

class SumSearch {
 public:
  SumSearch(const Position& puzzle, int most_cells, const Deadline& deadline)
      : puzzle_(puzzle), geometry_(puzzle.geometry()), most_cells_(most_cells), deadline_(deadline) {
    for (int place = 0; place < std::ssize(geometry_.definitions()); ++place) {
      for (const Linear& linear : geometry_.definitions()[place].linears) {
        if (linear.is_equation() && std::abs(linear.least) <= kLargestTotal) equations_.emplace_back(place, &linear);
      }
    }
  }

  std::vector<HouseSum> run() && {
    if (equations_.empty()) return {};
    for (const auto& [place, linear] : equations_) seen_.insert(key_of(linear->terms));
    std::vector<Houses> beam = {{}};
    for (int count = 1; count <= kMostHouses; ++count) beam = grown(beam);
    std::ranges::stable_sort(found_, {}, [&](const HouseSum& sum) { return open_cells(sum.equation.terms); });
    return std::move(found_);
  }

 private:
  static constexpr int kMostHouses = 5;
  static constexpr int kLargestTotal = 100'000;  // so that no sum of totals overflows
  static constexpr std::size_t kBeamWidth = 60;

  using Houses = std::vector<std::pair<House, int>>;  // sorted, each with its sign
  using Terms = std::vector<Linear::Term>;

  // What a unit of weight costs in a cell, above zero and below. The three give the fewest cells, the innies alone and
  // the outies alone.
  struct Prices {
    int above;
    int below;
    int of(int weight) const { return weight > 0 ? weight * above : -weight * below; }
  };
  static constexpr std::array<Prices, 3> kPrices = {{{1, 1}, {1, 100}, {100, 1}}};

  std::vector<Houses> grown(const std::vector<Houses>& beam) {
    std::set<Houses> sets;
    for (const Houses& houses : beam) {
      for (House house = 0; house < geometry_.house_count(); ++house) {
        if (std::ranges::count(houses, house, &Houses::value_type::first) > 0) continue;
        for (const int sign : {1, -1}) {
          Houses more = houses;
          more.insert(std::ranges::upper_bound(more, std::pair(house, sign)), {house, sign});
          const bool is_mirror = more.front().second < 0;
          for (auto& [own, own_sign] : more) own_sign = is_mirror ? -own_sign : own_sign;
          sets.insert(std::move(more));
        }
      }
    }
    std::multimap<int, const Houses*> by_cells;
    for (const Houses& houses : sets) {
      deadline_.throw_if_passed();
      if (const int cells = try_houses(houses); cells > 0) by_cells.emplace(cells, &houses);
    }
    std::vector<Houses> best;
    for (auto each = by_cells.begin(); each != by_cells.end() && best.size() < kBeamWidth; ++each) {
      best.push_back(*each->second);
    }
    return best;
  }

  // Returns the fewest cells that are left, or 0 if the houses give nothing new that is worth growing.
  int try_houses(const Houses& houses) {
    int fewest = geometry_.cell_count();
    bool is_new = false;
    for (const Prices prices : kPrices) {
      weights_.assign(geometry_.cell_count(), 0);
      used_.clear();
      int total = 0;
      for (const auto& [house, sign] : houses) {
        for (const Cell cell : geometry_.cells(house)) weights_[cell] += sign;
        total += sign * geometry_.size() * (geometry_.size() + 1) / 2;
      }
      total += reduce(prices);
      terms_.clear();
      for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
        if (weights_[cell] != 0) terms_.push_back({cell, weights_[cell]});
      }
      const int cells = open_cells(terms_);
      fewest = std::min(fewest, cells);
      if (cells > most_cells_) {
        is_new = true;
      } else if (cells > 0 && seen_.insert(key_of(terms_)).second) {
        is_new = true;
        if (!used_.empty()) record(houses, total);
      }
    }
    return is_new || houses.size() == 1 ? std::max(fewest, 1) : 0;
  }

  // Returns what that adds to the total.
  int reduce(Prices prices) {
    int total = 0;
    for (bool changed = true; std::exchange(changed, false);) {
      for (const auto& [place, linear] : equations_) {
        int adding = 0;
        int taking = 0;
        for (const auto [cell, weight] : linear->terms) {
          if (puzzle_.is_given(cell)) continue;
          const int now = prices.of(weights_[cell]);
          adding += prices.of(weights_[cell] + weight) - now;
          taking += prices.of(weights_[cell] - weight) - now;
        }
        if (adding >= 0 && taking >= 0) continue;
        const int sign = adding < 0 ? 1 : -1;
        for (const auto [cell, weight] : linear->terms) weights_[cell] += sign * weight;
        total += sign * linear->least;
        used_.push_back(place);
        changed = true;
      }
    }
    return total;
  }

  void record(const Houses& houses, int total) {
    const auto above = std::ranges::count_if(terms_, [](Linear::Term term) { return term.weight > 0; });
    const int sign = 2 * above >= std::ssize(terms_) ? 1 : -1;
    HouseSum& sum = found_.emplace_back(HouseSum{{terms_, sign * total, sign * total}, {}, {}, used_});
    for (Linear::Term& term : sum.equation.terms) term.weight *= sign;
    for (const auto& [house, own] : houses) (own > 0 ? sum.added : sum.taken).push_back(house);
    sort_unique(sum.constraints);
  }

  int open_cells(const Terms& terms) const {
    return static_cast<int>(
        std::ranges::count_if(terms, [&](Linear::Term term) { return !puzzle_.is_given(term.cell); }));
  }

  // The same for an equation and its negative, and whatever givens it has.
  std::vector<int> key_of(const Terms& terms) const {
    std::vector<int> key;
    int sign = 0;
    for (const auto [cell, weight] : terms) {
      if (puzzle_.is_given(cell)) continue;
      if (sign == 0) sign = weight > 0 ? 1 : -1;
      key.insert(key.end(), {cell, sign * weight});
    }
    return key;
  }

  const Position& puzzle_;
  const Geometry& geometry_;
  int most_cells_;
  const Deadline& deadline_;
  std::vector<std::pair<int, const Linear*>> equations_;  // each with the place of its constraint
  std::set<std::vector<int>> seen_;
  std::vector<HouseSum> found_;
  // Of the combination in hand.
  std::vector<int> weights_;
  std::vector<int> used_;
  Terms terms_;
};

}  // namespace

std::vector<HouseSum> find_house_sums(const Position& puzzle, int most_cells, const Deadline& deadline) {
  return SumSearch(puzzle, most_cells, deadline).run();
}

}  // namespace kempe
