#pragma once

// How digits are written: 1-9, then A-Z in either case.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/geometry.hpp"

namespace kempe {

char symbol_of(Digit digit);  // '.' for kBlank
std::string symbols_of(DigitSet digits);
std::optional<Digit> digit_of(char symbol);

// The blanks are . 0 - _ * ? and, in a grid too small to use it as a digit, x.
bool is_blank_symbol(char symbol, int size);
bool is_cell_symbol(char symbol);

// The first character beyond ASCII. It must be refused, or its bytes would be counted as cells.
std::optional<std::string_view> foreign_sign(std::string_view symbols);
// "the line has '~', which is neither a digit nor a blank"
std::string sign_fault(std::string_view place, std::string_view sign);

// One symbol for each cell of a grid of this size. Throws InputError.
Filling read_symbols(std::string_view symbols, int size);
// The same for any outline.
Filling read_symbols(std::string_view symbols, const Geometry& geometry);
std::string write_symbols(const Filling& filling);

}  // namespace kempe
