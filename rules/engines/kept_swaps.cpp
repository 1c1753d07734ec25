// Each linear and table is judged alone, and the outside cells as if they did not see each other. That may pass over a
// swap, but never admits one. A first filling that itself breaks a constraint is left to the rules for constraints.

#include "kempe/rules/engines/kept_swaps.hpp"

#include <algorithm>

#include "kempe/core/sort_unique.hpp"

namespace kempe {
namespace {

class SwapJudge {
 public:
  SwapJudge(const Position& position, const Swap& swap)
      : geometry_(position.geometry()),
        swap_(swap),
        from_(geometry_.cell_count(), kBlank),
        to_(from_),
        outside_(from_.size()) {
    for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) outside_[cell] = position.candidates(cell);
    for (const auto [cell, from, to] : swap) {
      from_[cell] = from;
      to_[cell] = to;
      outside_[cell] = {};
      for (const Cell peer : geometry_.peers(cell)) outside_[peer].erase(from);
    }
  }

  std::optional<Candidates> blockers() {
    Candidates found;
    for (const auto [cell, from, to] : swap_) {
      for (const Cell peer : geometry_.peers(cell)) {
        if (from_[peer] == from || to_[peer] == to) return std::nullopt;
        if (outside_[peer].contains(to)) found.push_back({peer, to});
        outside_[peer].erase(to);
      }
    }
    const auto is_kept = [&](const auto& part) { return keeps(part); };
    for (const ConstraintDefinition& definition : geometry_.definitions()) {
      if (!std::ranges::all_of(definition.linears, is_kept) || !std::ranges::all_of(definition.tables, is_kept))
        return std::nullopt;
    }
    sort_unique(found);
    return found;
  }

 private:
  bool is_changed(Cell cell) const { return from_[cell] != kBlank; }

  // The sums that the first filling can have, each moved by the swap, must stay within the bounds.
  bool keeps(const Linear& linear) const {
    int shift = 0;
    for (const auto [cell, weight] : linear.terms) shift += weight * (to_[cell] - from_[cell]);
    if (shift == 0) return true;
    int least = 0;
    int most = 0;
    for (const auto [cell, weight] : linear.terms) {
      const DigitSet digits = is_changed(cell) ? DigitSet::of({from_[cell]}) : outside_[cell];
      if (digits.empty()) return false;
      least += weight * ((weight > 0 ? digits.front() : digits.back()) + 1);
      most += weight * ((weight > 0 ? digits.back() : digits.front()) + 1);
    }
    least = std::max(least, linear.least);
    most = std::min(most, linear.most);
    return least <= most && linear.least <= least + shift && most + shift <= linear.most;
  }

  bool keeps(const FillingTable& table) const {
    if (std::ranges::none_of(table.cells, [&](Cell cell) { return is_changed(cell); })) return true;
    if (table.in_any_order) {
      const auto digits_in = [&](const Filling& grid) {
        Filling digits;
        for (const Cell cell : table.cells) digits.push_back(grid[cell]);
        return digits;
      };
      return std::ranges::is_permutation(digits_in(from_), digits_in(to_));
    }
    bool is_possible = false;
    for (const Filling& filling : table.fillings) {
      const std::optional<Filling> other = swapped(table.cells, filling);
      if (other && std::ranges::find(table.fillings, *other) == table.fillings.end()) return false;
      is_possible |= other.has_value();
    }
    return is_possible;
  }

  // What the swap makes of a table's filling, if the cells can hold that before it.
  std::optional<Filling> swapped(const std::vector<Cell>& cells, const Filling& filling) const {
    Filling other;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const Cell cell = cells[i];
      if (filling[i] != from_[cell] && !outside_[cell].contains(filling[i])) return std::nullopt;
      other.push_back(is_changed(cell) ? to_[cell] : filling[i]);
    }
    return other;
  }

  const Geometry& geometry_;
  const Swap& swap_;
  Filling from_;
  Filling to_;
  std::vector<DigitSet> outside_;  // what each other cell can hold beside the first filling
};

}  // namespace

bool houses_every_cell(const Geometry& geometry) {
  for (Cell cell = 0; cell < geometry.cell_count() && !geometry.is_plain(); ++cell) {
    if (geometry.houses_of(cell).empty()) return false;
  }
  return true;
}

std::optional<Candidates> swap_blockers(const Position& position, const Swap& swap) {
  return SwapJudge(position, swap).blockers();
}

bool keeps_constraints_both_ways(const Position& position, const Swap& swap) {
  const auto keeps = [&](const Swap& way) {
    return !is_present(position, before(way)) || keeps_constraints(position, way);
  };
  return !binds_swaps(position.geometry()) || (keeps(swap) && keeps(reversed(swap)));
}

bool is_present(const Position& position, const Candidates& filling) {
  return std::ranges::all_of(filling, [&](Candidate each) { return position.has(each); });
}

Swap exchange_of(const Candidates& filling, DigitSet two) {
  Swap swap;
  for (const auto [cell, digit] : filling) swap.push_back({cell, digit, two.without(digit).front()});
  return swap;
}

}  // namespace kempe
