#include "kempe/formats/exact/sdk.hpp"

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/exact/tight_grid.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {

SdkSection sdk_section(std::string_view line) {
  const std::string name = lower_case(line);
  if (name == "[puzzle]") return SdkSection::kPuzzle;
  if (name == "[state]") return SdkSection::kState;
  return name == "[pencilmarks]" || name == "[colours]" || name == "[colors]" ? SdkSection::kNotes : SdkSection::kNone;
}

void apply_sdk_state(Position& position, const Position& state) {
  for (Cell cell = 0; cell < position.geometry().cell_count(); ++cell) {
    if (!state.is_filled(cell) || state.filling()[cell] == position.givens()[cell]) continue;
    if (position.is_given(cell))
      throw InputError("[State] changes the given in " + cell_name(position.geometry(), cell));
    position.place({cell, state.filling()[cell]});
  }
}

std::string sdk_text(const Position& position) {
  const int size = position.geometry().size();
  std::string givens = tight_grid(write_symbols(position.givens()), size);
  if (position.filling() == position.givens()) return givens;
  return "[Puzzle]\n" + givens + "[State]\n" + tight_grid(write_symbols(position.filling()), size);
}

}  // namespace kempe
