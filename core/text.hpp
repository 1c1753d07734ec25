#pragma once

// Plain string handling. Space, case and figures are those of ASCII.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kempe {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
// The parts between any of the separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
// The same without the empty ones.
std::vector<std::string_view> tokens(std::string_view text, std::string_view separators);
// A whole string of decimal digits.
std::optional<int> parse_int(std::string_view text);
std::optional<int> exact_root(std::size_t square);
// The greatest divisor that is not above the root: the height of the squarest blocks, or 1 if there are none.
int squarest_divisor(int size);

struct Character {
  char32_t code = 0;
  std::size_t length = 0;  // in bytes
};
// Nothing unless the text starts with a character in well-formed UTF-8.
std::optional<Character> first_character(std::string_view text);
// The bytes of that character, or else the first byte.
std::string_view first_sign(std::string_view text);
inline bool continues_character(unsigned char byte) { return (byte & 0xC0) == 0x80; }
// The start of a text that may be long, for a message. What cannot be seen, or is not UTF-8, is spelled as in C.
std::string excerpt(std::string_view text);

}  // namespace kempe
