#include "kempe/formats/text/symbols.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"

namespace kempe {
namespace {

std::string symbol_fault(std::string_view cell, std::string_view symbol, int size) {
  return fmt::format("{} is '{}', expected 1 to {} or a blank", cell, excerpt(symbol), symbol_of(size - 1));
}

}  // namespace

char symbol_of(Digit digit) {
  if (digit == kBlank) return '.';
  return static_cast<char>(digit < 9 ? '1' + digit : 'A' + digit - 9);
}

std::string symbols_of(DigitSet digits) {
  std::string symbols;
  for (const Digit digit : digits) symbols += symbol_of(digit);
  return symbols;
}

std::optional<Digit> digit_of(char symbol) {
  if (symbol >= '1' && symbol <= '9') return symbol - '1';
  if (symbol >= 'A' && symbol <= 'Z') return symbol - 'A' + 9;
  if (symbol >= 'a' && symbol <= 'z') return symbol - 'a' + 9;
  return std::nullopt;
}

bool is_blank_symbol(char symbol, int size) {
  if (symbol == 'x' || symbol == 'X') return digit_of(symbol) >= size;
  return symbol == '.' || symbol == '0' || symbol == '-' || symbol == '_' || symbol == '*' || symbol == '?';
}

bool is_cell_symbol(char symbol) { return is_blank_symbol(symbol, kMaxSize) || digit_of(symbol).has_value(); }

std::optional<std::string_view> foreign_sign(std::string_view symbols) {
  const auto* const foreign = std::ranges::find_if(symbols, [](unsigned char byte) { return byte >= 0x80; });
  return foreign == symbols.end() ? std::nullopt : std::optional(first_sign({foreign, symbols.end()}));
}

std::string sign_fault(std::string_view place, std::string_view sign) {
  return fmt::format("{} has '{}', which is neither a digit nor a blank", place, excerpt(sign));
}

Filling read_symbols(std::string_view symbols, int size) {
  Filling filling(symbols.size(), kBlank);
  for (std::size_t cell = 0; cell < symbols.size(); ++cell) {
    if (is_blank_symbol(symbols[cell], size)) continue;
    const std::optional<Digit> digit = digit_of(symbols[cell]);
    if (!digit || *digit >= size) {
      throw InputError(
          symbol_fault(fmt::format("r{}c{}", cell / size + 1, cell % size + 1), symbols.substr(cell, 1), size));
    }
    filling[cell] = *digit;
  }
  return filling;
}

Filling read_symbols(std::string_view symbols, const Geometry& geometry) {
  const int size = geometry.size();
  for (Cell cell = 0; cell < std::ssize(symbols); ++cell) {
    if (is_blank_symbol(symbols[cell], size) || digit_of(symbols[cell]).value_or(size) < size) continue;
    throw InputError(symbol_fault(cell_name(geometry, cell), symbols.substr(cell, 1), size));
  }
  return read_symbols(symbols, size);
}

std::string write_symbols(const Filling& filling) {
  std::string symbols(filling.size(), '.');
  std::ranges::transform(filling, symbols.begin(), symbol_of);
  return symbols;
}

}  // namespace kempe
