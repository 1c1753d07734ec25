#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>

#include "kempe/core/geometry_spec.hpp"

namespace kempe {

// The geometries of one spec, each size built once.
class Geometries {
 public:
  explicit Geometries(GeometrySpec spec = GeometrySpec()) : spec_(std::move(spec)) {}

  const GeometrySpec& spec() const { return spec_; }
  // These throw InputError.
  const GeometryPtr& of_size(int size);
  const GeometryPtr& with_cells(std::size_t cells);

 private:
  GeometrySpec spec_;
  std::map<int, GeometryPtr> built_;
};

// Whether a reader assumes it when given none, so that output need not name it.
bool is_default(const Geometry& geometry);

// A spec, or else the name of a file that lists houses, with any extras after it.
GeometrySpec load_geometry(const std::string& argument);

}  // namespace kempe
