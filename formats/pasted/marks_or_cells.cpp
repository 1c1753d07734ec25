#include "kempe/formats/pasted/marks_or_cells.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/exact/marks_line.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {

std::optional<Position> read_if_marks(const std::string& symbols, Geometries& geometries, const Alphabet& alphabet) {
  int size = kMinSize;
  while (size < kMaxSize && size * size * size < std::ssize(symbols)) ++size;
  if (size * size * size != std::ssize(symbols) || geometries.spec().size().value_or(size) != size ||
      alphabet.size().value_or(size) != size) {
    return std::nullopt;
  }
  // The cells of the larger grid would use higher digits.
  const int side = geometries.spec().size() ? 0 : exact_root(symbols.size()).value_or(0);
  const auto is_high = [&](char symbol) { return !is_blank_symbol(symbol, size) && digit_of(symbol) >= size; };
  const auto marked = std::ranges::count_if(symbols, [&](char symbol) { return !is_blank_symbol(symbol, size); });
  const bool may_be_cells = side > 0 && side <= kMaxSize && !alphabet.size();
  if (may_be_cells && (marked < size * size || std::ranges::count_if(symbols, is_high) > size / 4)) return std::nullopt;

  const std::string standard = alphabet.to_standard(symbols, size);
  const std::optional<std::size_t> at = misplaced_mark(standard, size);
  if (!at) return read_marks_line(standard, geometries.of_size(size));
  if (size != 9 && size != 16 && !geometries.spec().size()) return std::nullopt;
  throw InputError(fmt::format("character {} of the marks is '{}', expected {} or a blank{}", *at + 1,
                               excerpt(symbols.substr(*at, 1)), symbol_of(static_cast<Digit>(*at) % size),
                               may_be_cells ? "; for a 27x27 grid, give --geometry 3x9" : ""));
}

}  // namespace kempe
