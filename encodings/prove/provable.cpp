#include "kempe/encodings/prove/provable.hpp"

#include <fmt/format.h>

#include "kempe/core/words.hpp"

namespace kempe {

void require_provable(const Geometry& geometry) {
  if (!geometry.is_square() || geometry.is_graph()) require_plain(geometry, "the prover");
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (!geometry.houses_of(cell).empty()) continue;
    throw InputError(
        fmt::format("the prover does not support a cell in no house, as {} is", cell_name(geometry, cell)));
  }
  require_no_relations(geometry, "the prover, which takes digits to be interchangeable,");
}

}  // namespace kempe
