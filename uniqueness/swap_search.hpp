#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "kempe/uniqueness/partial_swap.hpp"

namespace kempe {

// Finds a smallest swap that cells cannot escape. A cell with one candidate changes from it to any digit that the cell
// allows, and a cell with two changes from one to the other. Other cells take no part. Each choice in such a swap
// forces the next, so the only fillings that its cells can have are its own two.
class SwapSearch {
 public:
  // `spend` is called at each node, and may throw to end the search for good. If `admits` is set, only the swaps that
  // it accepts count.
  SwapSearch(const Geometry& geometry, std::vector<DigitSet> allowed, std::function<void()> spend,
             std::function<bool(const Swap&)> admits = {});

  // The swap passes through one of the seeds, and comes sorted.
  std::optional<Swap> smallest(const std::vector<DigitSet>& candidates, const std::vector<Cell>& seeds, int max_cells);
  // A smallest swap in a proper part of the filling.
  std::optional<Swap> smaller_part(const Candidates& filling);
  // Whether the last search might have found more with a higher `max_cells`.
  bool met_bound() const { return met_bound_; }

 private:
  using Sides = std::array<DigitSet, 2>;

  void drop_unsupported();
  DigitSet partners(PartialSwap::Gap gap, Cell cell) const;
  void extend_by(Change change);

  const Geometry& geometry_;
  std::vector<DigitSet> allowed_;
  std::function<void()> spend_;
  std::function<bool(const Swap&)> admits_;
  PartialSwap swap_;
  std::vector<Sides> options_;  // of each cell
  std::vector<Cell> active_;    // the cells that have any
  std::optional<Swap> best_;
  int max_cells_ = 0;
  bool met_bound_ = false;
};

}  // namespace kempe
