#include "kempe/generator/maps.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/core/outlines.hpp"
#include "kempe/core/text.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe {

MapSize parse_map_size(std::string_view text, std::optional<int> regions) {
  constexpr int kLongestSide = 500;
  constexpr int kUsualSquares = 10;
  const std::vector<std::string_view> sides = split(trim(text), "xX");
  const auto side = [&](std::size_t index) {
    const int length = sides.size() == 2 ? parse_int(sides[index]).value_or(0) : 0;
    if (length >= 2 && length <= kLongestSide) return length;
    throw InputError(fmt::format("the size of a map is ROWSxCOLUMNS, each 2 to {}, as in 15x20; not '{}'", kLongestSide,
                                 excerpt(text)));
  };
  MapSize size{side(0), side(1)};
  const int most = std::min(size.rows * size.columns, kMaxCells);
  size.regions = regions.value_or(std::clamp(size.rows * size.columns / kUsualSquares, kUsualColours, most));
  if (size.regions < 2 || size.regions > most) {
    throw InputError(
        fmt::format("a map of {}x{} has 2 to {} regions, not {}", size.rows, size.columns, most, size.regions));
  }
  return size;
}

namespace {

GeometryPtr random_map(MapSize size, int colours, Random& random) {
  constexpr int kNoRegion = -1;
  std::vector<int> regions(size.rows * size.columns, kNoRegion);
  std::vector<std::pair<int, int>> claims;  // a square, and a region beside it
  const auto take = [&](int square, int region) {
    regions[square] = region;
    if (square >= size.columns) claims.emplace_back(square - size.columns, region);
    if (square + size.columns < std::ssize(regions)) claims.emplace_back(square + size.columns, region);
    if (square % size.columns > 0) claims.emplace_back(square - 1, region);
    if ((square + 1) % size.columns > 0) claims.emplace_back(square + 1, region);
  };
  std::vector<int> squares(regions.size());
  std::iota(squares.begin(), squares.end(), 0);
  random.shuffle(squares);
  for (int region = 0; region < size.regions; ++region) take(squares[region], region);
  while (!claims.empty()) {
    std::swap(claims[random.below(static_cast<int>(claims.size()))], claims.back());
    const auto [square, region] = claims.back();
    claims.pop_back();
    if (regions[square] == kNoRegion) take(square, region);
  }
  return GeometrySpec(map_name(colours, size.columns, regions)).build(colours);
}

}  // namespace

GeometryPtr colourable_map(MapSize size, int colours, Random& random, const Deadline& deadline) {
  constexpr int kMostMaps = 1000;
  constexpr int kMostSquares = 2'000'000;  // about a second
  const int most = std::min(kMostMaps, kMostSquares / (size.rows * size.columns));
  for (int drawn = 0; drawn < most; ++drawn) {
    GeometryPtr map = random_map(size, colours, random);
    const Position blank(map, Filling(map->cell_count(), kBlank));
    if (colours >= kUsualColours || count_solutions(blank, 1, Engine::kAutomatic, deadline).count > 0) return map;
  }
  throw InputError(fmt::format(
      "none of {} random maps of {} regions has a colouring with {} colours; ask for fewer regions, or for {} colours",
      most, size.regions, colours, kUsualColours));
}

}  // namespace kempe
