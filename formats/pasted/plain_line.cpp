#include "kempe/formats/pasted/plain_line.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "kempe/formats/pasted/line_fields.hpp"
#include "kempe/formats/pasted/side_fields.hpp"

namespace kempe {
namespace {

bool is_given(char symbol) { return symbol >= '1' && symbol <= '9'; }
bool is_separator(char symbol) { return symbol == ' ' || symbol == '\t' || symbol == ',' || symbol == ';'; }

// How many of the cells pass the test. The first 80 symbols are a whole number of vectors, and with no early exit the
// compiler uses them.
template <class Test>
int cells_that(std::string_view line, const Test& passes) {
  std::uint8_t count = 0;
  for (std::size_t i = 0; i < 80; ++i) count += passes(line[i]) ? 1 : 0;
  return count + (passes(line[80]) ? 1 : 0);
}

// How many of the cells are blank, or nothing if one is no cell. A 0 among dots may be a digit.
std::optional<int> blanks_in(std::string_view line) {
  const int dots = cells_that(line, [](char symbol) { return symbol == '.'; });
  const int figures = cells_that(line, [](char symbol) { return static_cast<std::uint8_t>(symbol - '0') <= 9; });
  const int zeros = cells_that(line, [](char symbol) { return symbol == '0'; });
  return std::cmp_equal(dots + figures, kPlainCells) && (dots == 0 || zeros == 0) ? std::optional(dots + zeros)
                                                                                  : std::nullopt;
}

// Equal neighbours are rare in a solution, and the rule in the regions of a jigsaw.
bool has_many_repeats(std::string_view notes) {
  int repeats = 0;
  std::size_t at = 0;
  for (; at + 16 < notes.size(); at += 16) {  // in pieces of a fixed size, which the compiler makes vectors of
    std::uint8_t some = 0;
    for (std::size_t i = 0; i < 16; ++i) some += notes[at + i] == notes[at + i + 1] ? 1 : 0;
    repeats += some;
  }
  for (; at + 1 < notes.size(); ++at) repeats += notes[at] == notes[at + 1] ? 1 : 0;
  return repeats >= 9;
}

// Whether a field such as `diagonal=true` may turn a rule on. Markup could hide its name.
bool has_setting(std::string_view rest) {
  const auto is_markup = [](char symbol) {
    return symbol == '<' || symbol == '&' || symbol == '[' || symbol == '\x1B';
  };
  return rest.find('=') != std::string_view::npos &&
         (std::ranges::any_of(rest, is_markup) || !keyed_fault(rest).empty());
}

// A colon may start a library line, a character beyond ASCII may stand for one, and a long field with a blank may be
// another puzzle. A quoted field that is left open goes on in the next line.
bool has_only_notes(std::string_view rest) {
  if (std::ranges::count(rest, '"') % 2 != 0 || has_setting(rest)) return false;
  std::size_t length = 0;
  bool is_full = true;
  for (const char symbol : rest) {
    if (is_separator(symbol)) {
      length = 0;
      is_full = true;
    } else {
      is_full &= is_given(symbol);
      if (symbol == ':' || static_cast<std::uint8_t>(symbol) > 0x7F || (++length >= kLongerThanAnyRow && !is_full))
        return false;
    }
  }
  return rest.size() < kAboutWhole || !has_many_repeats(rest);
}

}  // namespace

bool is_plain_line(std::string_view line) {
  constexpr int kLargestRegion = 12;  // with slips, and its label may be 0
  const std::optional<int> blanks = blanks_in(line);
  if (!blanks || (*blanks <= kLargestRegion && has_many_repeats(line.substr(0, kPlainCells)))) return false;
  if (line.size() == kPlainCells) return true;
  // A full grid may be the solution of a puzzle after it, and dots alone the start of a border.
  return is_separator(line[kPlainCells]) && *blanks > 0 && std::cmp_less(*blanks, kPlainCells) &&
         has_only_notes(line.substr(kPlainCells));
}

Filling read_plain_cells(std::string_view cells) {
  Filling filling(cells.size());
  std::ranges::transform(cells, filling.begin(), [](char symbol) { return std::max(symbol - '1', kBlank); });
  return filling;
}

}  // namespace kempe
