#include "kempe/formats/exact/sudokuwiki.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/link.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

// With room for a slip in 81 digits.
constexpr std::size_t kLongestUnpacked = 100;

struct WikiVariant {
  std::string_view letters;   // in the header of packed text
  std::string_view page;      // a part of its name
  std::string_view geometry;  // empty if it cannot be read
  std::string_view name;
};

// The first that fits a page is meant. A jigsaw's regions take the place of the blocks.
constexpr auto kWikiVariants = std::to_array<WikiVariant>({{"lm", "killer", "", "Killer"},
                                                           {"k", "kenken", "", "KenKen"},
                                                           {"d", "kendoku", "", "KenDoku"},
                                                           {"tbuv", "str8ts", "", "Str8ts"},
                                                           {"", "colour", "", "Colour Sudoku"},
                                                           {"j", "jigsaw", "classic", "Jigsaw"},
                                                           {"x", "sudokux", "classic+diagonals", "Sudoku X"},
                                                           {"w", "windoku", "classic+windoku", "Windoku"},
                                                           {"s", "", "classic", "Sudoku"}});

std::optional<std::uint64_t> packed_number(std::string_view field, int base) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), number, base);
  return error == std::errc() && end == field.data() + field.size() ? std::optional(number) : std::nullopt;
}

SavedCell cell_with_only(std::uint64_t candidates, int size) {
  SavedCell cell;
  for (Digit digit = 0; digit < size; ++digit) {
    if ((candidates >> digit & 1) == 0) cell.deleted.insert(digit);
  }
  return cell;
}

// Empty unless the text is whole. Figures alone are more likely two grids.
std::string unpacked_162(std::string_view text) {
  if (text.size() != 162 || text.find_first_not_of("0123456789") == std::string_view::npos) return {};
  std::vector<SavedCell> cells;
  for (std::size_t at = 0; at < text.size(); at += 2) {
    const std::uint64_t number = packed_number(text.substr(at, 2), 32).value_or(0);
    const std::uint64_t candidates = number >> 1;
    const bool is_given = (number & 1) != 0;
    if (std::has_single_bit(candidates)) {
      cells.push_back({std::countr_zero(candidates), is_given});
    } else if (candidates == 0 || is_given) {
      return {};
    } else {
      cells.push_back(cell_with_only(candidates, 9));
    }
  }
  return saved_text(cells);
}

// The variant that the text names, if it starts with a header and goes on in base 36.
const WikiVariant* packed_variant(std::string_view text) {
  constexpr std::size_t kShortest = 32;
  if (text.size() < kShortest || std::string_view("456789gp").find(text[1]) == std::string_view::npos ||
      text[2] < 'a' || text.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz") != std::string_view::npos) {
    return nullptr;
  }
  const auto* const found = std::ranges::find_if(kWikiVariants, [&](const WikiVariant& variant) {
    return variant.letters.find(text[0]) != std::string_view::npos;
  });
  return found == kWikiVariants.end() ? nullptr : found;
}

// Throws InputError.
void unpack_version_b(std::string_view text, EmbeddedPuzzle& puzzle) {
  if (text[2] != 'b') throw InputError("only version B of SudokuWiki's packed text can be read");
  const auto size = static_cast<std::uint64_t>(digit_of(text[1]).value()) + 1;
  const std::uint64_t regions = text[0] == 'j' ? size : 1;
  const std::uint64_t highest = 2 * size + (std::uint64_t{1} << size) - 1;
  const auto bits = std::bit_width(highest);
  std::size_t width = 0;
  for (std::uint64_t rest = ((regions - 1) << bits) + highest; rest > 0; rest /= 36) ++width;
  if (text.size() != 3 + size * size * width) {
    throw InputError(
        fmt::format("SudokuWiki's packed text has {} characters, expected {}", text.size(), 3 + size * size * width));
  }
  std::vector<SavedCell> cells;
  std::string labels;
  for (std::size_t at = 3; at < text.size(); at += width) {
    const std::uint64_t number = packed_number(text.substr(at, width), 36).value();
    const std::uint64_t content = number & ((std::uint64_t{1} << bits) - 1);
    if (content > highest || number >> bits >= regions) {
      throw InputError(fmt::format("SudokuWiki's packed text has no valid cell at character {}", at + 1));
    }
    labels += symbol_of(static_cast<Digit>(number >> bits));
    if (content > 2 * size) {
      cells.push_back(cell_with_only(content - 2 * size, static_cast<int>(size)));
    } else {
      cells.push_back({static_cast<Digit>(content > size ? content - size : content) - 1, content <= size});
    }
  }
  puzzle.text = saved_text(cells);
  if (regions > 1) puzzle.regions = labels;
}

// Text that is not packed is taken as it stands.
EmbeddedPuzzle wiki_puzzle(const std::string& cells, const WikiVariant& page, const std::string& regions) {
  const std::string text = lower_case(cells);
  const WikiVariant* const packed = packed_variant(text);
  const WikiVariant& variant = packed != nullptr && packed != &kWikiVariants.back() ? *packed : page;
  EmbeddedPuzzle puzzle{.text = unpacked_162(text), .geometry = std::string(variant.geometry), .regions = regions};
  try {
    if (variant.geometry.empty()) throw InputError(fmt::format("SudokuWiki's {} is not read", variant.name));
    if (packed != nullptr) unpack_version_b(text, puzzle);
    if (puzzle.text.empty() && text.size() > kLongestUnpacked) {
      throw InputError("the link's cells are not in a form that SudokuWiki packs");
    }
    if (variant.letters == "j" && puzzle.regions.empty()) {
      throw InputError("the link has no regions for its jigsaw; give its cells alone, with --geometry jigsaw:REGIONS");
    }
  } catch (const InputError& error) {
    return {.error = error.what()};
  }
  if (puzzle.text.empty()) puzzle.text = cells;
  return puzzle;
}

}  // namespace

std::optional<EmbeddedPuzzle> sudokuwiki_puzzle(std::string_view word) {
  constexpr std::string_view kSite = "sudokuwiki.org/";
  const WikiVariant& classic = kWikiVariants.back();
  const std::string lower = lower_case(word);
  const std::size_t site = lower.find(kSite);
  if (site == std::string::npos) {
    // A large grid may start like a header too, and so may an id, which is hexadecimal or too short for its cells.
    const bool has_header = packed_variant(lower) != nullptr && lower[2] == 'b' && !exact_root(lower.size()) &&
                            (lower[0] > 'p' || lower[1] == '9') &&
                            lower.find_first_not_of("0123456789abcdef") != std::string::npos &&
                            (lower[1] < '9' || lower.size() > kLongestUnpacked);
    if (!has_header && unpacked_162(lower).empty()) return std::nullopt;
    return wiki_puzzle(lower, classic, "");
  }
  std::string cells = link_field(word, "bd").value_or("");
  if (cells.empty()) return std::nullopt;
  const std::string name = lower.substr(site + kSite.size(), lower.find('?', site) - site - kSite.size());
  const WikiVariant& page = *std::ranges::find_if(
      kWikiVariants, [&](const WikiVariant& variant) { return name.find(variant.page) != std::string::npos; });
  const bool is_packed = cells.size() > kLongestUnpacked || packed_variant(lower_case(cells)) != nullptr;
  if (is_packed) cells.erase(cells.find_last_not_of(".!?*_") + 1);  // the end of a sentence, or bold type
  if (!is_packed && &page == &classic) return std::nullopt;
  return wiki_puzzle(cells, page, link_field(word, "jigmap").value_or(""));
}

}  // namespace kempe
