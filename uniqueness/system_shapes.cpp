// Grows swaps from one cell, a gap at a time, and names digits in the order of their first use. Partial swaps of one
// shape grow into the same shapes, so only the first is followed. That is what keeps the search small.

#include "kempe/uniqueness/system_shapes.hpp"

#include <fmt/format.h>

#include "kempe/uniqueness/swap_search.hpp"

namespace kempe {
namespace {

constexpr std::size_t kMostShapes = 1'000'000;

Figure inked(const Swap& swap, int second_ink) {
  Figure figure;
  figure.reserve(2 * swap.size());
  for (const auto [cell, from, to] : swap) figure.insert(figure.end(), {{cell, from, 0}, {cell, to, second_ink}});
  return figure;
}

class ShapeSearch {
 public:
  ShapeSearch(const Geometry& geometry, SystemKind kind, Deadline deadline)
      : geometry_(geometry),
        kind_(kind),
        deadline_(std::move(deadline)),
        swap_(geometry),
        parts_(geometry, std::vector(geometry.cell_count(), geometry.digits()), [this] { spend(); }),
        partial_(geometry, deadline_),
        whole_(geometry, deadline_),
        barred_(geometry.cell_count()) {}

  void bar(Cell cell) { barred_[cell] = 1; }

  std::vector<Swap> grow_from(Cell cell) {
    extend_by({cell, 0, 1}, false);
    return std::move(found_);
  }

 private:
  using Gap = PartialSwap::Gap;

  void spend() {
    constexpr long kBetweenLooks = 4096;
    if (++nodes_ % kBetweenLooks == 0) deadline_.throw_if_passed();
  }

  void extend_by(Change change, bool was_rigid) {
    spend();
    swap_.push(change);
    const int needed = swap_.cells_needed();
    const int unused_digits = kind_.digits - swap_.digits().size();  // each of which takes two cells
    if (swap_.size() + needed + 2 * unused_digits <= kind_.cells) {
      if (needed > 0) {
        grow(was_rigid);
      } else if (swap_.size() == kind_.cells) {
        keep();
      } else if (kind_.complete) {
        start_another_part(was_rigid);
      }
    }
    swap_.pop();
  }

  // Once a partial swap has no symmetry, few of its continuations repeat, and looking them up costs more than it saves.
  void grow(bool is_rigid) {
    const std::optional<Gap> gap =
        swap_.tightest_gap([&](Gap each, Cell cell) { return can_fill(each, cell) ? 1 : 0; });
    if (!gap) return;
    if (!is_rigid && swap_.size() + 2 < kind_.cells && partial_.size() < kMostShapes) {
      const ShapeSet::Shape shape = partial_.insert(inked(swap_.changes(), 1));
      if (!shape.is_new) return;
      is_rigid = shape.is_rigid;
    }
    const DigitSet others = DigitSet::below(std::min(swap_.digits().size() + 1, kind_.digits)).without(gap->digit);
    for (const Cell cell : geometry_.cells(gap->house)) {
      if (!can_fill(*gap, cell)) continue;
      for (const Digit other : others - swap_.seen_by(PartialSwap::opposite(gap->side), cell)) {
        extend_by(gap->filled_by(cell, other), is_rigid);
      }
    }
  }

  bool can_fill(Gap gap, Cell cell) const {
    return barred_[cell] == 0 && !swap_.has(cell) && !swap_.seen_by(gap.side, cell).contains(gap.digit);
  }

  std::optional<House> untouched_house() const {
    for (House house = 0; house < geometry_.house_count(); ++house) {
      if (swap_.in_house(PartialSwap::kFrom, house).empty()) return house;
    }
    return std::nullopt;
  }

  void start_another_part(bool is_rigid) {
    const std::optional<House> house = untouched_house();
    if (!house) return;
    for (const Cell cell : geometry_.cells(*house)) {
      if (can_fill({*house, 0, PartialSwap::kFrom}, cell)) extend_by({cell, 0, 1}, is_rigid);
    }
  }

  // Whether no proper part of the first filling is closed. Two digits that are connected have no such part.
  bool is_minimal(const Swap& swap) { return kind_.digits == 2 || !parts_.smaller_part(before(swap)); }

  void keep() {
    if (kind_.complete && untouched_house()) return;
    Swap swap = swap_.changes();
    if (!is_minimal(swap)) {
      swap = reversed(swap);
      if (!is_minimal(swap)) return;
    }
    if (!whole_.insert(figure_of(swap)).is_new) return;
    if (found_.size() == kMostShapes) {
      throw InputError(fmt::format("there are more than {} shapes of {} cells and {} digits, too many to list",
                                   kMostShapes, kind_.cells, kind_.digits));
    }
    std::ranges::sort(swap, {}, &Change::cell);
    found_.push_back(std::move(swap));
  }

  const Geometry& geometry_;
  SystemKind kind_;
  Deadline deadline_;
  PartialSwap swap_;
  SwapSearch parts_;
  ShapeSet partial_;
  ShapeSet whole_;
  std::vector<char> barred_;
  std::vector<Swap> found_;
  long nodes_ = 0;
};

}  // namespace

std::vector<Swap> system_shapes(const Geometry& geometry, SystemKind kind, const std::vector<std::vector<Cell>>& orbits,
                                std::size_t first, const Deadline& deadline) {
  deadline.throw_if_passed();
  ShapeSearch search(geometry, kind, deadline);
  for (std::size_t earlier = 0; earlier < first; ++earlier) {
    for (const Cell cell : orbits[earlier]) search.bar(cell);
  }
  return search.grow_from(orbits[first].front());
}

Figure figure_of(const Swap& swap) { return inked(swap, 0); }

}  // namespace kempe
