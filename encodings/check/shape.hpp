#pragma once

// A cache of Z3's answers. A shape is only its key: no formula is ever made from one.

#include <cstddef>
#include <cstdint>
#include <unordered_set>
#include <vector>

#include "kempe/encodings/check/formula.hpp"

namespace kempe {

// Statements, with each candidate replaced by its order of mention, and the conflicts among those. So statements of
// equal shape have the same formula, but for the candidates that its variables stand for.
class Shape {
 public:
  // Becomes the shape of these statements, in the memory that it has. Fails, and is then no key, if they name more
  // than 64 candidates. Such statements seldom recur.
  [[nodiscard]] bool assign(const Geometry& geometry, const Statements& statements);

  std::size_t bytes() const { return words_.size() * sizeof(std::uint64_t); }
  std::size_t hash() const;
  bool operator==(const Shape& other) const = default;

 private:
  // The number of statements; for each, the sets `all` and `then`; then for each candidate, the set of earlier ones
  // that conflict with it.
  std::vector<std::uint64_t> words_;
};

// The shapes of statements that Z3 has shown cannot hold together. A hash only finds the place to look; the match is on
// the whole shape.
class ImpossibleShapes {
 public:
  explicit ImpossibleShapes(std::size_t most_bytes = std::size_t{2} << 20) : most_bytes_(most_bytes) {}

  bool contains(const Shape& shape) const { return shapes_.contains(shape); }
  // Forgets all the others if the memory is full. The common shapes soon come back.
  void add(const Shape& shape);

 private:
  struct Hash {
    std::size_t operator()(const Shape& shape) const { return shape.hash(); }
  };

  std::unordered_set<Shape, Hash> shapes_;
  std::size_t bytes_ = 0;
  std::size_t most_bytes_;
};

}  // namespace kempe
