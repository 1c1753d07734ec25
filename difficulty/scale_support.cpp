#include "kempe/difficulty/scale_support.hpp"

#include <fmt/format.h>

#include "kempe/core/words.hpp"
#include "kempe/difficulty/berthier.hpp"

namespace kempe {

// Depth and Berthier's ratings are defined by truths and conflicts, whatever makes those. A sum or a table is neither.
void require_scale(std::string_view scale, const Geometry& geometry) {
  if (geometry.is_plain() || scale == "level") return;
  if (scale == "depth" || berthier_scale_named(scale)) {
    require_no_relations(geometry, scale == "depth" ? "the depth" : "Berthier's rating");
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
