#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "kempe/core/candidate_set.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// The bit-parallel form of a position, where rules find steps. `Cells` is NarrowCells or WideCells.
template <class Cells>
class Grid {
 public:
  explicit Grid(Position position) : position_(std::move(position)), masks_(&geometry().template masks<Cells>()) {
    for (Cell cell = 0; cell < geometry().cell_count(); ++cell) {
      if (position_.is_filled(cell)) {
        filled_.insert({cell, position_.filling()[cell]});
        continue;
      }
      open_.insert(cell);
      for (const Digit digit : candidates(cell)) places_.insert({cell, digit});
    }
  }

  const Position& position() const { return position_; }
  const Geometry& geometry() const { return position_.geometry(); }
  int size() const { return geometry().size(); }
  int house_count() const { return geometry().house_count(); }

  const Cells& house(House index) const { return masks_->houses[index]; }
  const Cells& peers(Cell cell) const { return masks_->peers[cell]; }
  // The open cells that see all of these.
  Cells common_peers(const Cells& cells) const {
    Cells common = open_;
    for (const Cell cell : cells) common &= peers(cell);
    return common;
  }
  // A house, other than `except`, that holds all of these cells, of which there is at least one.
  std::optional<House> house_holding(const Cells& cells, House except = -1) const {
    for (const House index : geometry().houses_of(cells.front())) {
      if (index != except && cells.within(house(index))) return index;
    }
    return std::nullopt;
  }

  const Cells& open() const { return open_; }
  const Cells& filled(Digit digit) const { return filled_[digit]; }
  // The candidates of the open cells.
  const CandidateSet<Cells>& places() const { return places_; }
  const Cells& places(Digit digit) const { return places_[digit]; }
  Cells places(Digit digit, House index) const { return places_[digit] & house(index); }

  DigitSet candidates(Cell cell) const { return position_.candidates(cell); }
  DigitSet candidates(const Cells& cells) const {
    DigitSet digits;
    for (const Cell cell : cells) digits |= candidates(cell);
    return digits;
  }
  // The open cells with exactly this many candidates.
  Cells with_candidates(int count) const {
    Cells cells;
    for (const Cell cell : open_) {
      if (candidates(cell).size() == count) cells.insert(cell);
    }
    return cells;
  }

  void apply(const Step& step) {
    position_.apply(step);
    for (const Candidate candidate : step.remove) places_.erase(candidate);
    for (const Candidate candidate : step.place) {
      places_.erase_conflicting(geometry(), candidate);
      places_.erase(candidate);
      filled_.insert(candidate);
      open_.erase(candidate.cell);
    }
    derived_.clear();
  }

  // An analysis that several rules share: T(grid, arguments...), made at most once for each position.
  template <class T, class... Arguments>
  T& derived(Arguments&&... arguments) const {
    static const char kKey = 0;
    for (const auto& [key, value] : derived_) {
      if (key == &kKey) return *static_cast<T*>(value.get());
    }
    const auto value = std::make_shared<T>(*this, std::forward<Arguments>(arguments)...);
    derived_.emplace_back(&kKey, value);
    return *value;
  }

  // Derived analyses refer to the grid, so it stays where it is.
  Grid(const Grid&) = delete;
  Grid& operator=(const Grid&) = delete;

 private:
  Position position_;
  const Masks<Cells>* masks_;
  Cells open_;
  CandidateSet<Cells> places_;
  CandidateSet<Cells> filled_;
  mutable std::vector<std::pair<const void*, std::shared_ptr<void>>> derived_;
};

// Calls `use` with the narrowest grid that holds the position.
template <class Use>
auto with_grid(const Position& position, Use&& use) {
  if (position.geometry().is_narrow()) {
    Grid<NarrowCells> grid(position);
    return use(grid);
  }
  Grid<WideCells> grid(position);
  return use(grid);
}

}  // namespace kempe
