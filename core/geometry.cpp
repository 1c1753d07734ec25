#include "kempe/core/geometry.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/words.hpp"

namespace kempe {

Geometry::Geometry(std::string name, int size, const std::vector<HouseCells>& houses, BlockShape blocks)
    : name_(std::move(name)), size_(size), blocks_(blocks) {
  if (size < kMinSize || size > kMaxSize) {
    throw InputError(fmt::format("a grid has {} to {} digits, not {}", kMinSize, kMaxSize, size));
  }
  houses_of_.resize(cell_count());
  wide_.peers.resize(cell_count());
  for (const HouseCells& house : houses) add_house(house);

  for (Cell cell = 0; cell < cell_count(); ++cell) {
    if (houses_of_[cell].empty()) throw InputError(fmt::format("{} is in no house", cell_name(*this, cell)));
    peers_.push_back(wide_.peers[cell].list());
  }
  if (!is_narrow()) return;
  for (const WideCells& mask : wide_.houses) narrow_.houses.push_back(NarrowCells::from(mask));
  for (const WideCells& mask : wide_.peers) narrow_.peers.push_back(NarrowCells::from(mask));
}

void Geometry::add_house(HouseCells house) {
  if (std::ranges::any_of(house.cells, [&](Cell cell) { return cell < 0 || cell >= cell_count(); })) {
    throw InputError(fmt::format("{} has a cell outside the grid", house_name(house)));
  }
  const WideCells mask = WideCells::from(house.cells);
  if (mask.size() != size_ || std::ssize(house.cells) != size_) {
    throw InputError(fmt::format("{} has {} different cells, expected {}", house_name(house), mask.size(), size_));
  }
  const auto index = static_cast<House>(std::ranges::find(wide_.houses, mask) - wide_.houses.begin());
  names_.push_back({house.kind, house.number, index});
  if (index == house_count()) kinds_.emplace_back();
  kinds_[index].insert(static_cast<int>(house.kind));
  if (index < house_count()) return;

  house.cells = mask.list();
  for (const Cell cell : house.cells) {
    houses_of_[cell].push_back(house_count());
    wide_.peers[cell] |= mask.without(cell);
  }
  wide_.houses.push_back(mask);
  houses_.push_back(std::move(house));
}

}  // namespace kempe
