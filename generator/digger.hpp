#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"
#include "kempe/core/random.hpp"
#include "kempe/generator/given_symmetry.hpp"

namespace kempe {

// A puzzle with one solution.
struct DugPuzzle {
  Filling givens;
  Filling solution;
  bool is_tight = false;  // it is proved that no orbit of givens can go
};

// Makes puzzles by digging givens out of complete grids. Everything here throws TimedOut.
class Digger {
 public:
  // Up to this size every question gets its answer. Beyond it one can take hours.
  static constexpr int kLargestSmallGrid = 9;

  enum class Effort { kBounded, kUnbounded };
  // Asked about a puzzle with one solution, and the orbit that was just taken from it.
  using Allows = std::function<bool(const Position&, const Orbit&)>;

  // Throws InputError if the geometry cannot be filled.
  Digger(GeometryPtr geometry, GivenSymmetry symmetry, Effort effort, const Deadline& deadline);

  const GeometryPtr& geometry() const { return geometry_; }
  bool is_small() const { return geometry_->size() <= kLargestSmallGrid; }

  // A random complete grid, all given.
  DugPuzzle full_grid(Random& random, const Deadline& deadline) const;
  // Takes away, in random order, each orbit that is not needed for one solution, if that is allowed.
  void dig(DugPuzzle& draft, Random& random, const Deadline& deadline, const Allows& allows = {}) const;
  // A tight puzzle that shares most of its givens with this one.
  DugPuzzle neighbour(DugPuzzle draft, Random& random, const Deadline& deadline) const;
  // The number of givens that could each go alone, or are not proved to be needed.
  int spare_givens(const DugPuzzle& draft, const Deadline& deadline) const;

 private:
  std::optional<long> count(const Position& position, long limit, const Deadline& deadline) const;
  std::optional<bool> stays_unique(Position& rest, const Orbit& gone, const Filling& solution,
                                   const Deadline& deadline) const;
  Filling random_solution(Position position, Random& random, const Deadline& deadline) const;
  Filling scattered_solution(Random& random, const Deadline& deadline) const;

  GeometryPtr geometry_;
  std::vector<Orbit> orbits_;
  Effort effort_;
  Filling any_solution_;
};

}  // namespace kempe
