#include "kempe/python/binding/puzzle_texts.hpp"

#include "kempe/formats/pasted/plain_line.hpp"

namespace kempe::python {

PuzzleTexts::PuzzleTexts(const service::Notation& notation)
    : spec_(service::geometry_spec(notation.geometry)), alphabet_(service::alphabet_of(notation)) {
  constexpr int kPlainSize = 9;
  // A constraint may name cells that only a larger grid has.
  const bool may_not_fit = spec_.has_outline() || (!spec_.size() && spec_.name().find(':') != std::string::npos);
  if (notation.alphabet.empty() && !may_not_fit && spec_.size().value_or(kPlainSize) == kPlainSize) {
    plain_geometry_ = spec_.build(kPlainSize);
  }
}

bool PuzzleTexts::is_plain(std::string_view text) const {
  return plain_geometry_ && text.size() == kPlainCells && is_plain_line(text);
}

Position PuzzleTexts::read(std::string_view text) const {
  return is_plain(text) ? Position(plain_geometry_, read_plain_cells(text)) : read_position(text, spec_, alphabet_);
}

}  // namespace kempe::python
