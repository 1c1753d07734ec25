#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kempe/research/analysis/catalogue.hpp"
#include "kempe/service/input.hpp"

namespace kempe::service {

struct SystemsRequest {
  GeometryChoice geometry;
  std::optional<int> digits;     // exactly this many; any number if left out
  std::optional<int> max_cells;  // if left out, all sizes for two digits and 10 otherwise
  bool complete = false;         // the cell sets of two complete digits instead
  bool picture = false;
  int threads = 0;  // all cores
};

struct SystemShape {
  GeometryPtr geometry;
  CatalogueEntry entry;
};

// A catalogue can be too long to keep, so its shapes are handed over a kind at a time, smallest first.
struct SystemsWatch {
  std::function<void(const std::vector<SystemShape>&)> take;
  std::function<void(SystemKind)> begin;  // may be empty
};

struct SystemsResult {
  long shapes = 0;
  std::map<std::size_t, long> by_cells;
  std::optional<SystemKind> stopped_before;  // if the deadline cut the list short
  std::string svg;                           // if a picture was asked for
  long drawn = 0;                            // the first so many shapes are in it
};

// Throws InputError.
SystemsResult systems(const SystemsRequest& request, const SystemsWatch& watch, const Deadline& deadline = {});

// As in "6-3-2: 6 cells, 3 digits".
std::string caption_of(const SystemShape& shape);
std::string to_json(const SystemShape& shape);

}  // namespace kempe::service
