#include "kempe/formats/exact/marks_line.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {

std::optional<Position> read_marks_line(const std::string& symbols, Geometries& geometries, const Alphabet& alphabet) {
  int size = kMinSize;
  while (size < kMaxSize && size * size * size < std::ssize(symbols)) ++size;
  if (size * size * size != std::ssize(symbols) || geometries.spec().size().value_or(size) != size ||
      alphabet.size().value_or(size) != size) {
    return std::nullopt;
  }
  // 64 symbols may also be the cells of an 8x8 grid, and 729 those of a 27x27 one. Those would use higher digits.
  const int side = geometries.spec().size() ? 0 : exact_root(symbols.size()).value_or(0);
  const auto is_high = [&](char symbol) { return !is_blank_symbol(symbol, size) && digit_of(symbol) >= size; };
  const auto marked = std::ranges::count_if(symbols, [&](char symbol) { return !is_blank_symbol(symbol, size); });
  const bool may_be_cells = side > 0 && side <= kMaxSize && !alphabet.size();
  if (may_be_cells && (marked < size * size || std::ranges::count_if(symbols, is_high) > size / 4)) return std::nullopt;

  const std::string standard = alphabet.to_standard(symbols, size);
  std::vector<DigitSet> marks(symbols.size() / size);
  for (int at = 0; at < std::ssize(standard); ++at) {
    if (is_blank_symbol(standard[at], size)) continue;
    if (digit_of(standard[at]) == at % size) {
      marks[at / size].insert(at % size);
    } else if (size != 9 && !geometries.spec().size() && size != 16) {
      return std::nullopt;
    } else {
      throw InputError(fmt::format("character {} of the marks is '{}', expected {} or a blank{}", at + 1,
                                   excerpt(symbols.substr(at, 1)), symbol_of(at % size),
                                   may_be_cells ? "; for a 27x27 grid, give --geometry 3x9" : ""));
    }
  }
  return Position::from_marks(geometries.of_size(size), marks);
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
