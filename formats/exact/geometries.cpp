#include "kempe/formats/exact/geometries.hpp"

#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/exact/house_list.hpp"

namespace kempe {
namespace {

// The size that a wrong number of cells was most likely meant to have.
int likely_size(std::size_t cells) {
  const long nearest = std::lround(std::sqrt(static_cast<double>(cells)));
  for (const int common : {4, 6, 16, 25}) {
    if (nearest == common) return common;
  }
  return cells > 130 && nearest <= kMaxSize ? static_cast<int>(nearest) : 9;
}

}  // namespace

const GeometryPtr& Geometries::of_size(int size) {
  auto known = built_.find(size);
  if (known == built_.end()) known = built_.emplace(size, spec_.build(size)).first;
  return known->second;
}

const GeometryPtr& Geometries::with_cells(std::size_t cells) {
  if (spec_.has_outline()) {
    const GeometryPtr& outline = of_size(spec_.size().value());
    if (std::cmp_equal(cells, outline->cell_count())) return outline;
    throw InputError(fmt::format("{}, expected {}", count_of(static_cast<long>(cells), "cell"), outline->cell_count()));
  }
  constexpr std::size_t kSamuraiCells = 369;
  if (cells == kSamuraiCells) throw InputError("369 cells, as a samurai has; read it with --geometry samurai");
  const std::optional<int> size = exact_root(cells);
  if (size && *size >= kMinSize) return of_size(*size);
  const int expected = spec_.size().value_or(likely_size(cells));
  throw InputError(fmt::format("{}, expected {}", count_of(static_cast<long>(cells), "cell"), expected * expected));
}

bool is_default(const Geometry& geometry) {
  static const GeometrySpec kDefault;
  return geometry.name() == kDefault.name();
}

GeometrySpec load_geometry(const std::string& argument) {
  if (argument == "-") return read_houses(std::cin);
  if (GeometrySpec::is_spec(argument)) return GeometrySpec(argument);
  // A file's name may hold a '+' itself, so the longest name wins.
  for (std::size_t end = argument.size(); end != std::string::npos && end > 0; end = argument.rfind('+', end - 1)) {
    const std::string path = argument.substr(0, end);
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored) || std::filesystem::is_directory(path, ignored)) continue;
    try {
      std::ifstream file(path, std::ios::binary);
      if (!file) throw InputError("it cannot be opened");
      return GeometrySpec(read_houses(file).name() + argument.substr(end));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", path, error.what()));
    }
  }
  return GeometrySpec(argument);
}

}  // namespace kempe
