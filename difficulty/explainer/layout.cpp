#include "kempe/difficulty/explainer/layout.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace kempe::explainer {

int scan_order(HouseKind kind) {
  if (kind == HouseKind::kRow) return static_cast<int>(HouseKind::kColumn);
  return static_cast<int>(kind == HouseKind::kColumn ? HouseKind::kRow : kind);
}

Layout::Layout(GeometryPtr geometry) : geometry_(std::move(geometry)), size_(geometry_->size()) {
  std::vector<House> order(geometry_->house_count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](House house) { return scan_order(geometry_->kind(house)); });
  for (Cell cell = 0; cell < cell_count(); ++cell) truths_.push_back(Truth::of_cell(cell));
  for (const House house : order) {
    for (Digit digit = 0; digit < size_; ++digit) truths_.push_back(Truth::of_house(house_count(), digit));
    kinds_.push_back(geometry_->kind(house));
    cells_.insert(cells_.end(), geometry_->cells(house).begin(), geometry_->cells(house).end());
  }
  seat_cells();
  cross_houses();
  find_lines();
}

std::shared_ptr<const Layout> Layout::of(const GeometryPtr& geometry) {
  thread_local std::shared_ptr<const Layout> last;
  if (!last || last->geometry_ != geometry) last = std::make_shared<const Layout>(geometry);
  return last;
}

int Layout::seat_in(House house, Cell cell) const {
  for (const Seat& seat : seats(cell)) {
    if (seat.house == house) return seat.index;
  }
  return -1;
}

void Layout::seat_cells() {
  std::vector<std::vector<Seat>> by_cell(cell_count());
  for (House house = 0; house < house_count(); ++house) {
    for (int index = 0; index < size_; ++index) {
      by_cell[cell_at(house, index)].push_back({house, index, truth_of(house, 0)});
    }
  }
  Seat* out = seats_.restart(cell_count(), cells_.size());
  for (Cell cell = 0; cell < cell_count(); ++cell) {
    std::ranges::stable_sort(by_cell[cell], {}, [&](const Seat& seat) { return kind(seat.house); });
    WideCells seen = WideCells::of({cell});
    for (Seat seat : by_cell[cell]) {
      for (int index = 0; index < size_; ++index) {
        const Cell peer = cell_at(seat.house, index);
        if (!seen.contains(peer)) seat.new_peers.insert(index);
        seen.insert(peer);
      }
      *out++ = seat;
    }
    seats_.close(cell, out);
  }
}

void Layout::cross_houses() {
  block_count_ = static_cast<House>(std::ranges::count(kinds_, HouseKind::kBlock));
  crossings_.resize(house_count());
  for (House base = 0; base < house_count(); ++base) {
    for (House cover = 0; cover < house_count(); ++cover) {
      Crossing crossing{cover};
      for (int index = 0; index < size_; ++index) {
        const int seat = seat_in(cover, cell_at(base, index));
        if (seat < 0) continue;
        crossing.base_seats.insert(index);
        crossing.cover_seats.insert(seat);
      }
      if (base == cover || crossing.base_seats.size() < 2) continue;
      crossings_[base].push_back(crossing);
      widest_crossing_ = std::max(widest_crossing_, crossing.base_seats.size());
    }
  }
}

// By their cells and not their kinds: a jigsaw piece that is a whole row stands in for it.
void Layout::find_lines() {
  rows_.assign(size_, -1);
  columns_.assign(size_, -1);
  for (House house = 0; house < house_count(); ++house) {
    Options rows;
    Options columns;
    for (int index = 0; index < size_; ++index) {
      rows.insert(geometry_->row_of(cell_at(house, index)));
      columns.insert(geometry_->column_of(cell_at(house, index)));
    }
    if (rows.size() == 1) rows_[rows.front()] = house;
    if (columns.size() == 1) columns_[columns.front()] = house;
  }
  if (std::ranges::min(rows_) < 0 || std::ranges::min(columns_) < 0) {
    rows_.clear();
    columns_.clear();
  }
}

}  // namespace kempe::explainer
