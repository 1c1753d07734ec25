#pragma once

#include <optional>
#include <string_view>

#include "kempe/core/deadline.hpp"
#include "kempe/core/geometry.hpp"
#include "kempe/core/random.hpp"

namespace kempe {

// By the four colour theorem, every map can be coloured with so many.
inline constexpr int kUsualColours = 4;

struct MapSize {
  int rows = 0;
  int columns = 0;
  int regions = 0;
};

// Reads ROWSxCOLUMNS. By default a region has ten squares. Throws InputError.
MapSize parse_map_size(std::string_view text, std::optional<int> regions);

// Its regions are connected, and grow from random squares. It is the first such map that the colours can fill. Throws
// InputError if those are too rare, and TimedOut.
GeometryPtr colourable_map(MapSize size, int colours, Random& random, const Deadline& deadline);

}  // namespace kempe
