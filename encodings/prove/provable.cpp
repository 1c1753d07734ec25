#include "kempe/encodings/prove/provable.hpp"

#include <string>
#include <vector>

#include <fmt/format.h>

#include "kempe/core/sort_unique.hpp"
#include "kempe/core/words.hpp"

namespace kempe {

void require_provable(const Geometry& geometry) {
  if (!geometry.is_square() || geometry.is_graph()) require_plain(geometry, "the prover");
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (!geometry.houses_of(cell).empty()) continue;
    throw InputError(
        fmt::format("the prover does not support a cell in no house, as {} is", cell_name(geometry, cell)));
  }
  std::vector<std::string> kinds;
  for (std::size_t place = 0; place < geometry.constraints().size(); ++place) {
    const ConstraintDefinition& own = geometry.definitions()[place];
    if (!own.linears.empty() || !own.tables.empty()) kinds.push_back(geometry.constraints()[place].kind);
  }
  if (kinds.empty()) return;
  sort_unique(kinds);
  throw InputError(fmt::format(
      "the prover does not support constraints on the values of digits, which it takes to be interchangeable, and this "
      "geometry has {}",
      join_words(kinds)));
}

}  // namespace kempe
