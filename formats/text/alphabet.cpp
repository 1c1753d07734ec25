#include "kempe/formats/text/alphabet.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

constexpr std::string_view kInOrder = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

char upper(char symbol) { return static_cast<char>(std::toupper(static_cast<unsigned char>(symbol))); }

// Empty if the text is no list of symbols and ranges.
std::string spelled_out(std::string_view text) {
  if (const int count = parse_int(text).value_or(0); text.size() <= 2 && count <= kMaxSize) {
    return std::string(kInOrder.substr(1, count));
  }
  if (const std::vector<std::string_view> ends = split(text, "-"); ends.size() == 2) {
    const int low = parse_int(ends[0]).value_or(2);
    const int high = parse_int(ends[1]).value_or(0);
    if (low <= 1 && high >= 10) return high <= kMaxSize ? std::string(kInOrder.substr(low, high - low + 1)) : "";
  }
  std::string symbols;
  while (!text.empty()) {
    const bool is_range = text.size() >= 3 && text[1] == '-';
    const std::size_t first = kInOrder.find(upper(text.front()));
    const std::size_t last = is_range ? kInOrder.find(upper(text[2])) : first;
    if (last == std::string_view::npos || first > last) return {};
    symbols += kInOrder.substr(first, last - first + 1);
    text.remove_prefix(is_range ? 3 : 1);
  }
  return symbols;
}

}  // namespace

Alphabet::Alphabet(std::string_view text) : symbols_(spelled_out(text)) {
  const auto repeats = [&](char symbol) { return std::ranges::count(symbols_, symbol) > 1; };
  if (symbols_.size() < kMinColours || symbols_.size() > kMaxSize || std::ranges::any_of(symbols_, repeats)) {
    throw InputError(
        fmt::format("--alphabet takes {} to {} different figures and letters, as in 1-9A-G, A-P or 0-F, or such a "
                    "number of colours; not '{}'",
                    kMinColours, kMaxSize, excerpt(text)));
  }
}

std::size_t Alphabet::place_of(char symbol) const { return symbols_.find(upper(symbol)); }

Alphabet Alphabet::for_numbers() const {
  return symbols_.empty() ? *this : Alphabet(kInOrder.substr(symbols_.front() == '0' ? 0 : 1, symbols_.size()));
}

// Whatever 1-9A-Z can mean comes first, so that all output reads back. The result is empty for that.
Alphabet Alphabet::detected(std::string_view symbols, int size) {
  const auto is_figure = [](char symbol) { return symbol >= '1' && symbol <= '9'; };
  const auto is_beyond = [&](char symbol) { return !is_blank_symbol(symbol, size) && digit_of(symbol) >= size; };
  if (std::ranges::none_of(symbols, is_figure)) {
    const bool is_lettered = size <= 26 && std::ranges::any_of(symbols, is_beyond);
    return is_lettered ? Alphabet(kInOrder.substr(10, size)) : Alphabet();
  }
  const auto zeros = std::ranges::count(symbols, '0');
  if (zeros == 0) return {};
  const bool may_be_digit =
      zeros <= size && std::ranges::none_of(symbols, [&](char symbol) { return digit_of(symbol) == size - 1; });
  const bool has_other_blank =
      std::ranges::any_of(symbols, [&](char symbol) { return symbol != '0' && is_blank_symbol(symbol, size); });
  // In a small grid 0 is the usual blank, so it is never taken for a digit unasked.
  if (size > 9 ? may_be_digit != has_other_blank : may_be_digit && has_other_blank) {
    throw InputError(fmt::format("0 may be a digit or a blank here; settle it with --alphabet 0-{} or --alphabet 1-{}",
                                 kInOrder[size - 1], kInOrder[size]));
  }
  return may_be_digit && size > 9 ? Alphabet(kInOrder.substr(0, size)) : Alphabet();
}

std::string Alphabet::to_standard(std::string symbols, int size) const {
  if (symbols_.empty()) {
    const Alphabet found = detected(symbols, size);
    return found.size() ? found.to_standard(std::move(symbols), size) : symbols;
  }
  if (std::ssize(symbols_) != size) {
    throw InputError(fmt::format("--alphabet has {} symbols, but the grid has {} digits", symbols_.size(), size));
  }
  for (int at = 0; at < std::ssize(symbols); ++at) {
    const std::size_t place = place_of(symbols[at]);
    if (place == std::string::npos && !is_blank_symbol(symbols[at], 0)) {
      const bool are_cells = std::ssize(symbols) == size * size;
      throw InputError(fmt::format("{} is '{}', expected one of {} or a blank; --alphabet names other digits",
                                   are_cells ? fmt::format("r{}c{}", at / size + 1, at % size + 1) : "a mark",
                                   excerpt(symbols.substr(at, 1)), symbols_));
    }
    symbols[at] = symbol_of(place == std::string::npos ? kBlank : static_cast<Digit>(place));
  }
  return symbols;
}

}  // namespace kempe
