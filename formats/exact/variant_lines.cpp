#include "kempe/formats/exact/variant_lines.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "kempe/core/text.hpp"

namespace kempe {

std::string setters_name(std::string_view kind) {
  constexpr auto kNames = std::to_array<std::pair<std::string_view, std::string_view>>({{"doublearrow", "double arrow"},
                                                                                        {"zipper", "zipper"},
                                                                                        {"entropic", "entropic line"},
                                                                                        {"modular", "modular line"},
                                                                                        {"lockout", "lockout line"},
                                                                                        {"quad", "quadruple"},
                                                                                        {"nabner", "nabner line"},
                                                                                        {"slowthermo", "slow thermo"},
                                                                                        {"equalsum", "equal sum"}});
  for (const auto& [stem, name] : kNames) {
    if (lower_case(kind).starts_with(stem)) return std::string(name);
  }
  return {};
}

void add_double_arrow(VariantGrid& grid, const CellList& line) {
  if (line.size() < 3) throw InputError("a double arrow has at least 3 cells");
  grid.add_equal_sums({{line.front(), line.back()}, {line.begin() + 1, line.end() - 1}});
}

void add_zipper(VariantGrid& grid, const CellList& line) {
  std::vector<CellList> groups;
  groups.reserve(line.size());
  for (std::size_t i = 0; i < line.size() / 2; ++i) groups.push_back({line[i], line.rbegin()[i]});
  if (line.size() % 2 == 1) groups.push_back({line[line.size() / 2]});
  grid.add_equal_sums(groups);
}

void add_cycle(VariantGrid& grid, const CellList& line, int period, const std::function<int(int)>& class_of) {
  for (int first = 0; first < std::ssize(line); ++first) {
    for (int gap = 1; gap <= period && first + gap < std::ssize(line); ++gap) {
      if (gap == period && line[first] == line[first + gap]) continue;  // a loop
      grid.add_table({line[first], line[first + gap]}, [&](std::span<const int> values) {
        return (class_of(values[0]) == class_of(values[1])) == (gap == period);
      });
    }
  }
}

void add_entropic(VariantGrid& grid, const CellList& line) {
  if (grid.size() % 3 != 0)
    throw InputError("an entropic line is supported only where the digits make three equal parts");
  add_cycle(grid, line, 3, [&](int value) { return (value - 1) / (grid.size() / 3); });
}

void add_quadruple(VariantGrid& grid, const CellList& cells, const std::vector<int>& values) {
  if (cells.size() != 4 || std::ranges::count(cells, kNoCell) > 0) throw InputError("a quadruple has 4 cells");
  if (values.empty()) return;
  grid.add_table(cells, [&](std::span<const int> held) {
    return std::ranges::all_of(
        values, [&](int value) { return std::ranges::count(held, value) >= std::ranges::count(values, value); });
  });
}

}  // namespace kempe
