#include "support/geometries.hpp"

#include "kempe/core/geometry_spec.hpp"

namespace kempe::test {
namespace {

// Regions that a random grid fills, so that the geometry has a solution.
std::string random_jigsaw(int size, Random& random) {
  const Filling grid = random_solution(GeometrySpec("classic").build(size), random);
  const GeometryPtr plain = GeometrySpec("classic").build(size);
  std::string labels;
  for (Cell cell = 0; cell < size * size; ++cell) labels += static_cast<char>('a' + plain->houses_of(cell).front());
  for (int swaps = 0; swaps < size;) {
    const Cell one = random.below(size * size);
    const Cell other = random.below(size * size);
    if (grid[one] != grid[other]) continue;
    std::swap(labels[one], labels[other]);
    ++swaps;
  }
  return "jigsaw:" + labels;
}

}  // namespace

GeometryPtr geometry_for(const std::string& spec, int size, Random& random) {
  return GeometrySpec(spec == "jigsaw" ? random_jigsaw(size, random) : spec).build(size);
}

}  // namespace kempe::test
