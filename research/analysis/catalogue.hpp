#pragma once

// The closed systems that occur in the complete grids of a geometry, one of each shape.

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "kempe/uniqueness/system_shapes.hpp"

namespace kempe {

struct CatalogueEntry {
  std::string name;        // cells-digits-number, as 6-3-2; it does not depend on what else is listed
  Swap swap;               // sorted
  Filling witness;         // a complete grid that holds the swap's first filling
  std::vector<int> parts;  // the sizes of the connected parts, smallest first
};

// Calls the task for each number below the count, in any order and on any threads.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;
void one_by_one(std::size_t count, const std::function<void(std::size_t)>& task);

// Everything here throws TimedOut.
class Catalogue {
 public:
  explicit Catalogue(GeometryPtr geometry, Deadline deadline = {}, ForEach for_each = one_by_one);

  // Z3 has confirmed each witness, with both fillings.
  std::vector<CatalogueEntry> entries(SystemKind kind) const;
  // The entry name of each of these minimal systems, all of one kind. Nothing for one that no complete grid holds.
  std::vector<std::optional<std::string>> names_of(const std::vector<Swap>& systems) const;

 private:
  std::vector<CatalogueEntry> unconfirmed(SystemKind kind) const;
  std::optional<Filling> witness_of(const Swap& swap) const;

  GeometryPtr geometry_;
  Deadline deadline_;
  ForEach for_each_;
  std::vector<std::vector<Cell>> orbits_;
};

struct CatalogueRequest {
  std::optional<int> digits;     // exactly this many; any number if left out
  std::optional<int> max_cells;  // if left out, all sizes for two digits and kUsualMaxCells otherwise
  bool complete = false;

  static constexpr int kUsualMaxCells = 10;
};

// The kinds that a request covers, smallest first. Throws InputError if it contradicts itself or the geometry.
std::vector<SystemKind> requested_kinds(const Geometry& geometry, const CatalogueRequest& request);

SystemKind kind_of(const Swap& system);

}  // namespace kempe
