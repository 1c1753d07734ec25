#include "kempe/difficulty/scale_support.hpp"

#include "kempe/difficulty/berthier.hpp"

namespace kempe {

// Depth and Berthier's ratings are defined by truths and conflicts, whatever makes those. A sum or a table is neither.
void require_scale(std::string_view scale, const Geometry& geometry) {
  if (geometry.is_plain() || scale == "level") return;
  if (scale == "depth" || berthier_scale_named(scale)) {
    if (geometry.has_relations()) require_plain(geometry, scale == "depth" ? "the depth" : "Berthier's rating");
    return;
  }
  require_plain(geometry, scale == "explainer" ? "Explainer's rating" : "the human model");
}

std::string scale_refusal(std::string_view scale, const Geometry& geometry) {
  try {
    require_scale(scale, geometry);
  } catch (const InputError& refusal) {
    return refusal.what();
  }
  return {};
}

}  // namespace kempe
