#include "kempe/solver/nine_lines.hpp"

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <cstring>

namespace kempe {
namespace {

// In place, and with the first 80 cells a whole number of vectors, which lets the compiler use them.
template <class Map>
NineDigits mapped(NineDigits cells, const Map& map) {
  for (int cell = 0; cell < 80; ++cell) cells[cell] = map(cells[cell]);
  cells[80] = map(cells[80]);
  return cells;
}

}  // namespace

NineDigits nine_digits(std::string_view cells) {
  assert(cells.size() == kNineCells);
  NineDigits symbols;
  std::memcpy(symbols.data(), cells.data(), kNineCells);
  return mapped(symbols, [](std::uint8_t symbol) { return std::max<std::uint8_t>(symbol, '0') - '0'; });
}

void write_nine(std::string& line, const NineDigits& digits) {
  const NineDigits symbols = mapped(digits, [](std::uint8_t digit) { return digit + (digit == 0 ? '.' : '0'); });
  line.resize(kNineCells);
  std::memcpy(line.data(), symbols.data(), kNineCells);
}

}  // namespace kempe
