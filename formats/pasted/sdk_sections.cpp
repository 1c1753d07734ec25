#include "kempe/formats/pasted/sdk_sections.hpp"

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/pasted/grid_dashes.hpp"
#include "kempe/formats/pasted/grid_lines.hpp"

namespace kempe {

std::vector<LineShape> take_sdk_state(LineQueue& lines, std::size_t size) {
  std::vector<LineShape> state;
  bool in_notes = false;
  while (const LineShape* line = lines.peek(0)) {
    const std::string name = lower_case(line->text);
    const bool is_notes = name == "[pencilmarks]" || name == "[colours]" || name == "[colors]";
    const bool is_other =
        name.starts_with('[') || line->kind == LineShape::Kind::kEmbedded || (!in_notes && !name.empty());
    if (is_other && !is_notes && name != "[state]") break;
    in_notes = is_notes || (in_notes && !is_other);
    lines.drop();
    if (name != "[state]") continue;
    settle_dashes(lines, static_cast<int>(size));
    state = take_rows(lines, size);
  }
  return state;
}

void apply_sdk_state(Position& position, const Position& state) {
  for (Cell cell = 0; cell < position.geometry().cell_count(); ++cell) {
    if (!state.is_filled(cell) || state.filling()[cell] == position.givens()[cell]) continue;
    if (position.is_given(cell))
      throw InputError("[State] changes the given in " + cell_name(position.geometry(), cell));
    position.place({cell, state.filling()[cell]});
  }
}

}  // namespace kempe
