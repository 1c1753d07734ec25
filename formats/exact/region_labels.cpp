#include "kempe/formats/exact/region_labels.hpp"

#include <algorithm>
#include <string_view>

#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

constexpr std::string_view kJigsaw = "jigsaw:";

}  // namespace

GeometrySpec with_regions(const GeometrySpec& spec, const std::string& labels) {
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

GeometrySpec spec_for(const std::string& geometry, const std::string& labels, const GeometrySpec& chosen) {
  const bool has_own = !geometry.empty() && chosen.name() == GeometrySpec().name();
  const GeometrySpec spec = has_own ? GeometrySpec(geometry) : chosen;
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
