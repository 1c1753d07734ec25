#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/geometry.hpp"

namespace kempe {

// A symmetry of the places of the givens. It moves the square, whatever the houses are.
enum class GivenSymmetry {
  kNone,
  kRotate180,
  kRotate90,
  kMirror,  // left to right
  kFlip,    // top to bottom
  kBothAxes,
  kDiagonal,
  kAntidiagonal,
  kBothDiagonals,
  kDihedral,
};

// In the order of the enum.
std::vector<std::string> symmetry_names();
// Also knows some other names in common use. Throws InputError.
GivenSymmetry symmetry_named(std::string_view name);

// Cells that are given together or not at all.
using Orbit = std::vector<Cell>;
std::vector<Orbit> orbits_of(GivenSymmetry symmetry, int size);
// Throws InputError if the outline lacks the symmetry.
std::vector<Orbit> orbits_of(GivenSymmetry symmetry, const Outline& outline);

}  // namespace kempe
