#include "kempe/formats/exact/region_labels.hpp"

#include <algorithm>
#include <set>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/outlines.hpp"
#include "kempe/core/text.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

constexpr std::string_view kJigsaw = "jigsaw:";

}  // namespace

GeometrySpec with_regions(const GeometrySpec& spec, const std::string& labels) {
  if (spec.has_outline()) throw InputError("regions need a square grid");
  const std::string& name = spec.name();
  const std::size_t extras = std::min(name.find('+'), name.size());
  GeometrySpec own(std::string(kJigsaw) + labels + name.substr(extras));
  const int size = own.size().value();
  const bool has_houses = name.starts_with(kJigsaw) || name.starts_with("houses:");
  if (spec.size().value_or(size) != size ||
      (has_houses && regions_of(*spec.build(size)) != regions_of(*own.build(size)))) {
    throw InputError("the regions that follow the cells are not those of --geometry");
  }
  return own;
}

bool goes_beyond_houses(const std::string& geometry) {
  const std::string name = lower_case(geometry);
  const std::vector<std::string_view> parts = split(name, "+");
  const auto is_kind = [](std::string_view part) { return is_constraint_kind(trim(part.substr(0, part.find(':')))); };
  return is_outline_name(trim(parts.front())) || std::any_of(parts.begin() + 1, parts.end(), is_kind);
}

std::string joined_geometry(const std::string& one, const std::string& other) {
  std::vector<std::string_view> parts = split(one, "+");
  const std::vector<std::string_view> more = split(other, "+");
  const auto is_open = [](std::string_view base) { return base.empty() || base == "classic"; };
  if (is_open(parts.front())) {
    parts.front() = more.front();
  } else if (!is_open(more.front()) && more.front() != parts.front()) {
    throw InputError(fmt::format("the puzzle has the geometry '{}', and cannot also have '{}'", excerpt(parts.front()),
                                 excerpt(more.front())));
  }
  const std::set<std::string_view> own(parts.begin(), parts.end());
  std::copy_if(more.begin() + 1, more.end(), std::back_inserter(parts),
               [&](std::string_view part) { return !own.contains(part); });
  return fmt::to_string(fmt::join(parts, "+"));
}

GeometrySpec spec_for(const std::string& geometry, const std::string& labels, const GeometrySpec& chosen) {
  const bool has_own = !geometry.empty() && chosen.name() == GeometrySpec().name();
  const bool are_joined =
      !has_own && !geometry.empty() && (goes_beyond_houses(geometry) || goes_beyond_houses(chosen.name()));
  const GeometrySpec spec = are_joined ? GeometrySpec(joined_geometry(GeometrySpec(geometry).name(), chosen.name()))
                            : has_own  ? GeometrySpec(geometry)
                                       : chosen;
  return labels.empty() ? spec : with_regions(spec, labels);
}

std::string regions_of(const Geometry& geometry) {
  if (!geometry.name().starts_with(kJigsaw)) return {};
  std::string labels = geometry.name().substr(kJigsaw.size(), geometry.cell_count());
  std::string met;
  for (char& label : labels) {
    if (met.find(label) == std::string::npos) met += label;
    label = symbol_of(static_cast<Digit>(met.find(label)));
  }
  return labels;
}

}  // namespace kempe
