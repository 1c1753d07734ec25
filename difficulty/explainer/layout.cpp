#include "kempe/difficulty/explainer/layout.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "kempe/difficulty/explainer/implied_windows.hpp"

namespace kempe::explainer {
namespace {

// Across the grid Explainer takes columns before rows, though around a cell it takes rows before columns.
constexpr std::array kScanOrder{HouseKind::kBlock,  HouseKind::kColumn,   HouseKind::kRow,  HouseKind::kGroup,
                                HouseKind::kWindow, HouseKind::kDiagonal, HouseKind::kOther};
constexpr std::array kSeatOrder{HouseKind::kBlock,  HouseKind::kRow,      HouseKind::kColumn, HouseKind::kGroup,
                                HouseKind::kWindow, HouseKind::kDiagonal, HouseKind::kOther};
// Bases and covers. Explainer locks nothing in a diagonal, and nothing at all where there are no blocks.
constexpr auto kLockingOrder =
    std::to_array<std::pair<HouseKind, HouseKind>>({{HouseKind::kBlock, HouseKind::kColumn},
                                                    {HouseKind::kBlock, HouseKind::kRow},
                                                    {HouseKind::kColumn, HouseKind::kBlock},
                                                    {HouseKind::kRow, HouseKind::kBlock},
                                                    {HouseKind::kGroup, HouseKind::kColumn},
                                                    {HouseKind::kGroup, HouseKind::kRow},
                                                    {HouseKind::kColumn, HouseKind::kGroup},
                                                    {HouseKind::kRow, HouseKind::kGroup},
                                                    {HouseKind::kBlock, HouseKind::kGroup},
                                                    {HouseKind::kGroup, HouseKind::kBlock},
                                                    {HouseKind::kWindow, HouseKind::kColumn},
                                                    {HouseKind::kWindow, HouseKind::kRow},
                                                    {HouseKind::kColumn, HouseKind::kWindow},
                                                    {HouseKind::kRow, HouseKind::kWindow},
                                                    {HouseKind::kBlock, HouseKind::kWindow},
                                                    {HouseKind::kWindow, HouseKind::kBlock},
                                                    {HouseKind::kWindow, HouseKind::kGroup},
                                                    {HouseKind::kGroup, HouseKind::kWindow}});

// The size of the order, for what it lacks.
template <class Order>
int place_in(const Order& order, const typename Order::value_type& item) {
  return std::ranges::find(order, item) - order.begin();
}

GeometryPtr with_houses(const GeometryPtr& geometry, const std::vector<HouseCells>& more) {
  if (more.empty()) return geometry;
  std::vector<HouseCells> houses;
  houses.reserve(geometry->house_count() + more.size());
  for (House house = 0; house < geometry->house_count(); ++house) houses.push_back(geometry->house(house));
  houses.insert(houses.end(), more.begin(), more.end());
  return std::make_shared<const Geometry>(geometry->name(), geometry->size(), houses, geometry->blocks());
}

}  // namespace

Layout::Layout(GeometryPtr geometry)
    : source_(std::move(geometry)),
      implied_windows_(find_implied_windows(*source_)),
      geometry_(with_houses(source_, implied_windows_)),
      size_(geometry_->size()) {
  std::vector<House> order(geometry_->house_count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](House house) { return place_in(kScanOrder, geometry_->kind(house)); });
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
  if (!last || last->source_ != geometry) last = std::make_shared<const Layout>(geometry);
  return last;
}

int Layout::seat_in(House house, Cell cell) const {
  for (const Seat& seat : seats(cell)) {
    if (seat.house == house) return seat.index;
  }
  return -1;
}

int Layout::locking_order(House base, House cover) const { return place_in(kLockingOrder, {kind(base), kind(cover)}); }

int Layout::seat_order(House house) const { return place_in(kSeatOrder, kind(house)); }

void Layout::seat_cells() {
  std::vector<std::vector<Seat>> by_cell(cell_count());
  for (House house = 0; house < house_count(); ++house) {
    for (int index = 0; index < size_; ++index) {
      by_cell[cell_at(house, index)].push_back({house, index, truth_of(house, 0)});
    }
  }
  Seat* out = seats_.restart(cell_count(), cells_.size());
  for (Cell cell = 0; cell < cell_count(); ++cell) {
    std::ranges::stable_sort(by_cell[cell], {}, [&](const Seat& seat) { return seat_order(seat.house); });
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
  if (kinds_.front() != HouseKind::kBlock) return;
  for (House base = 0; base < house_count(); ++base) {
    for (House cover = 0; cover < house_count(); ++cover) {
      if (locking_order(base, cover) == std::ssize(kLockingOrder)) continue;
      Crossing crossing{cover};
      for (int index = 0; index < size_; ++index) {
        const int seat = seat_in(cover, cell_at(base, index));
        if (seat < 0) continue;
        crossing.base_seats.insert(index);
        crossing.cover_seats.insert(seat);
      }
      if (crossing.base_seats.size() < 2) continue;
      Crossings& list = kind(base) == HouseKind::kBlock && is_line(kind(cover)) ? pointing_ : claiming_;
      if (list.empty() || list.back().first != base) list.emplace_back().first = base;
      list.back().second.push_back(crossing);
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
