#include "kempe/difficulty/explainer/implied_windows.hpp"

namespace kempe::explainer {

std::vector<HouseCells> find_implied_windows(const Geometry& geometry) {
  const auto houses_of_kind = [&](HouseKind kind) {
    std::vector<WideCells> houses;
    for (House house = 0; house < geometry.house_count(); ++house) {
      if (geometry.is(house, kind)) houses.push_back(geometry.masks<WideCells>().houses[house]);
    }
    return houses;
  };
  const std::vector<WideCells> given = houses_of_kind(HouseKind::kWindow);
  std::vector<WideCells> windows = given;
  std::vector<HouseCells> implied;
  // The area must be made of houses that do not overlap.
  const auto add_rest_of = [&](WideCells area) {
    for (const WideCells& window : windows) {
      if (window.within(area)) area -= window;
    }
    if (area.size() != geometry.size()) return;
    windows.push_back(area);
    implied.push_back({HouseKind::kWindow, static_cast<int>(windows.size()), area.list()});
  };
  for (const HouseKind kind : {HouseKind::kColumn, HouseKind::kRow}) {
    const std::vector<WideCells> lines = houses_of_kind(kind);
    for (const WideCells& window : given) {
      WideCells band;
      for (const WideCells& line : lines) band |= line.meets(window) ? line : WideCells();
      if (window.within(band)) add_rest_of(band);
    }
  }
  if (!implied.empty() && std::ssize(houses_of_kind(HouseKind::kRow)) == geometry.size()) {
    add_rest_of(WideCells::below(geometry.cell_count()));
  }
  return implied;
}

}  // namespace kempe::explainer
