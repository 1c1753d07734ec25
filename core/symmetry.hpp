#pragma once

// A symmetry of a geometry is a permutation of its cells that takes houses to houses. Two figures have the same shape
// if a symmetry and a renaming of the digits take one to the other.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/geometry.hpp"

namespace kempe {

// A digit written in a cell. Marks of different inks never stand for each other.
struct Mark {
  Cell cell = 0;
  Digit digit = 0;
  int ink = 0;
};
using Figure = std::vector<Mark>;

// Keeps one figure of each shape, numbered from 0 in the order met. Everything here throws TimedOut.
class ShapeSet {
 public:
  struct Shape {
    std::size_t number = 0;
    bool is_new = false;
    bool is_rigid = false;  // if true, no symmetry but the identity keeps the figure
  };

  explicit ShapeSet(const Geometry& geometry, Deadline deadline = {});

  Shape insert(const Figure& figure);
  std::optional<std::size_t> find(const Figure& figure) const;
  std::size_t size() const { return figures_.size(); }

 private:
  using Colour = std::uint64_t;
  struct Colouring;

  Colouring coloured(const Figure& figure) const;
  void refine(Colouring& colouring) const;
  Colouring singled_out(Colouring colouring, Cell cell) const;
  Colour key_of(const Colouring& colouring) const;
  bool match(const Colouring& one, const Colouring& other) const;
  bool is_symmetry(const Colouring& one, const Colouring& other) const;
  std::optional<std::size_t> find(const Colouring& colouring, Colour key) const;

  const Geometry& geometry_;
  Deadline deadline_;
  std::vector<std::vector<Cell>> groups_;  // the houses, and the overlaps of two houses
  std::vector<Figure> figures_;
  std::unordered_multimap<Colour, std::size_t> by_key_;
};

// The classes of cells that symmetries take to each other, in the order of their first cells.
std::vector<std::vector<Cell>> cell_orbits(const Geometry& geometry, const Deadline& deadline = {});

}  // namespace kempe
