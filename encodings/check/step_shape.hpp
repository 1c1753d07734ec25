#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_set>
#include <vector>

#include "kempe/core/geometry.hpp"
#include "kempe/core/step.hpp"

namespace kempe {

// The formula that Z3 must refute for a step, with candidates replaced by their order of mention. The clauses are made
// from the shape alone, so steps of equal shape ask Z3 the very same question.
class StepShape {
 public:
  // None for a step that names more than 64 candidates. Such steps seldom recur.
  static std::optional<StepShape> of(const Geometry& geometry, const Step& step);

  // The conflicts, the premises, and the denial of a conclusion. Variables count from 1.
  std::vector<std::vector<int>> clauses() const;

  std::size_t bytes() const { return words_.capacity() * sizeof(std::uint64_t); }
  std::size_t hash() const;
  bool operator==(const StepShape& other) const = default;

 private:
  // The number of clauses; for each, the set of variables that it affirms and the set that it denies; then for each
  // variable, the set of earlier ones that conflict with it.
  std::vector<std::uint64_t> words_;
};

// The shapes that Z3 has proved. A hash only finds the place to look; the match is on the whole shape.
class ProvedShapes {
 public:
  explicit ProvedShapes(std::size_t most_bytes = std::size_t{2} << 20) : most_bytes_(most_bytes) {}

  bool contains(const StepShape& shape) const { return shapes_.contains(shape); }
  // Forgets all the others if there is no room. The common shapes are soon proved again.
  void add(StepShape shape);

 private:
  struct Hash {
    std::size_t operator()(const StepShape& shape) const { return shape.hash(); }
  };

  std::unordered_set<StepShape, Hash> shapes_;
  std::size_t bytes_ = 0;
  std::size_t most_bytes_;
};

}  // namespace kempe
