#include "kempe/core/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <utility>

#include <fmt/format.h>
#include <unicode/utf8.h>

namespace kempe {
namespace {

// Controls, odd spaces, and marks of direction.
bool is_unseen(char32_t code) {
  using Range = std::pair<char32_t, char32_t>;
  constexpr auto kRanges = std::to_array<Range>({{0, 0x1F},
                                                 {0x7F, 0xA0},
                                                 {0xAD, 0xAD},
                                                 {0x61C, 0x61C},
                                                 {0x2000, 0x200F},
                                                 {0x2028, 0x202F},
                                                 {0x205F, 0x206F},
                                                 {0x3000, 0x3000},
                                                 {0xFEFF, 0xFEFF},
                                                 {0xFFF0, 0xFFFF}});
  return std::ranges::any_of(kRanges, [&](const Range& range) { return range.first <= code && code <= range.second; });
}

std::string spelled_as_in_c(char32_t code, bool is_byte) {
  if (code == '\t') return "\\t";
  if (code == '\n') return "\\n";
  const auto number = static_cast<std::uint32_t>(code);
  return is_byte ? fmt::format("\\x{:02X}", number) : fmt::format("\\u{:04X}", number);
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return lower;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  std::array<bool, 256> is_separator{};  // find_first_of would search them again for each character
  for (const unsigned char separator : separators) is_separator[separator] = true;
  for (;;) {
    const auto* const end = std::ranges::find_if(text, [&](unsigned char symbol) { return is_separator[symbol]; });
    parts.emplace_back(text.begin(), end);
    if (end == text.end()) return parts;
    text.remove_prefix(parts.back().size() + 1);
  }
}

std::vector<std::string_view> tokens(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts = split(text, separators);
  std::erase(parts, std::string_view());
  return parts;
}

std::optional<int> parse_int(std::string_view text) {
  if (text.empty() || text.front() == '-') return std::nullopt;
  int value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

std::optional<int> exact_root(std::size_t square) {
  const auto root = static_cast<std::size_t>(std::lround(std::sqrt(static_cast<double>(square))));
  if (root * root != square) return std::nullopt;
  return static_cast<int>(root);
}

int squarest_divisor(int size) {
  int divisor = 1;
  for (int side = 2; side * side <= size; ++side) {
    if (size % side == 0) divisor = side;
  }
  return divisor;
}

std::optional<Character> first_character(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto size = static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  std::int32_t length = 0;
  UChar32 code = 0;
  U8_NEXT(text, length, size, code);
  if (code < 0) return std::nullopt;
  return Character{static_cast<char32_t>(code), static_cast<std::size_t>(length)};
}

std::string_view first_sign(std::string_view text) {
  return text.substr(0, first_character(text).value_or(Character{0, 1}).length);
}

std::string excerpt(std::string_view text) {
  constexpr int kLongest = 40;
  std::string shown;
  for (int count = 0; count < kLongest && !text.empty(); ++count) {
    const std::optional<Character> read = first_character(text);
    const auto [code, length] = read.value_or(Character{static_cast<std::uint8_t>(text.front()), 1});
    shown += read && !is_unseen(code) ? std::string(text.substr(0, length)) : spelled_as_in_c(code, length == 1);
    text.remove_prefix(length);
  }
  return text.empty() ? shown : shown + "...";
}

}  // namespace kempe
