#include "kempe/formats/exact/marks_line.hpp"

#include <cassert>
#include <vector>

#include "kempe/formats/text/symbols.hpp"

namespace kempe {

std::optional<std::size_t> misplaced_mark(std::string_view symbols, int size) {
  for (int at = 0; at < std::ssize(symbols); ++at) {
    if (!is_blank_symbol(symbols[at], size) && digit_of(symbols[at]) != at % size) return at;
  }
  return std::nullopt;
}

Position read_marks_line(std::string_view symbols, const GeometryPtr& geometry) {
  const int size = geometry->size();
  assert(std::ssize(symbols) == geometry->cell_count() * size && !misplaced_mark(symbols, size));
  std::vector<DigitSet> marks(geometry->cell_count());
  for (int at = 0; at < std::ssize(symbols); ++at) {
    if (!is_blank_symbol(symbols[at], size)) marks[at / size].insert(at % size);
  }
  return Position::from_marks(geometry, marks);
}

std::string marks_line(const Position& position) {
  std::string line;
  for (Cell cell = 0; cell < position.geometry().cell_count(); ++cell) {
    for (const Digit digit : position.geometry().digits())
      line += symbol_of(position.has({cell, digit}) ? digit : kBlank);
  }
  return line;
}

}  // namespace kempe
