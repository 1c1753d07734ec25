#pragma once

// Lists the shapes that closed systems can have in a geometry. Whether a shape also fits into a complete grid is a
// question for research/analysis/catalogue.hpp.

#include <cstddef>
#include <tuple>
#include <vector>

#include "kempe/core/swap.hpp"
#include "kempe/core/symmetry.hpp"

namespace kempe {

struct SystemKind {
  int cells = 0;
  int digits = 0;
  bool complete = false;  // two digits in every house, in any number of connected parts; otherwise a minimal system

  bool operator<(const SystemKind& other) const {
    return std::tie(cells, digits, complete) < std::tie(other.cells, other.digits, other.complete);
  }
};

// One swap of each shape that has a cell in orbits[first] and none in an earlier orbit. So each shape belongs to one
// call, and the calls can run side by side. Throws TimedOut, and InputError if the shapes would not fit in memory.
std::vector<Swap> system_shapes(const Geometry& geometry, SystemKind kind, const std::vector<std::vector<Cell>>& orbits,
                                std::size_t first, const Deadline& deadline = {});

// A system as its marks show it, with no word on which filling is which.
Figure figure_of(const Swap& swap);

}  // namespace kempe
