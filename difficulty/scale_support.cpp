#include "kempe/difficulty/scale_support.hpp"

#include <vector>

#include <fmt/format.h>

#include "kempe/core/sort_unique.hpp"
#include "kempe/core/words.hpp"
#include "kempe/difficulty/berthier.hpp"

namespace kempe {
namespace {

[[noreturn]] void refuse_relations(const Geometry& geometry, std::string_view user) {
  std::vector<std::string> kinds;
  for (std::size_t place = 0; place < geometry.constraints().size(); ++place) {
    if (!cited_cells(geometry.definitions()[place]).empty()) kinds.push_back(geometry.constraints()[place].kind);
  }
  sort_unique(kinds);
  throw InputError(fmt::format("{} does not support constraints on the values of digits, and this puzzle has {}", user,
                               join_words(kinds)));
}

}  // namespace

// Depth and Berthier's ratings are defined by truths and conflicts, whatever makes those. A sum or a table is neither.
void require_scale(std::string_view scale, const Geometry& geometry) {
  if (geometry.is_plain() || scale == "level") return;
  if (scale == "depth" || berthier_scale_named(scale)) {
    if (geometry.has_relations()) refuse_relations(geometry, scale == "depth" ? "the depth" : "Berthier's rating");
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
