#include "kempe/formats/exact/tatham_map.hpp"

#include <string>
#include <vector>

#include <boost/pending/disjoint_sets.hpp>
#include <fmt/format.h>

#include "kempe/core/outlines.hpp"
#include "kempe/core/text.hpp"
#include "kempe/formats/exact/variant_grid.hpp"

namespace kempe {
namespace {

// The sides between squares come as those below each square by rows, then those to its right by columns. A letter is a
// run of sides, open and closed in turn, after one open side that is not there. `z` is 25, and the run goes on.
std::vector<int> map_regions(std::string_view runs, int columns, int rows) {
  std::vector<bool> is_open;
  const int below = columns * (rows - 1);
  const int sides = below + (columns - 1) * rows;
  for (bool open = true; const char run : runs) {
    if (run < 'a' || run > 'z') throw InputError(fmt::format("its borders have '{}'", excerpt({&run, 1})));
    is_open.insert(is_open.end(), run == 'z' ? 25 : run - 'a' + 1, open);
    if (run != 'z') open = !open;
  }
  if (std::ssize(is_open) != sides + 1) {
    throw InputError(
        fmt::format("its borders tell of {} sides, expected {}", std::max(std::ssize(is_open) - 1, 0L), sides));
  }
  boost::disjoint_sets_with_storage<> sets(std::size_t{1} * columns * rows);
  for (int side = 0; side < sides; ++side) {
    const int square = side < below ? side : (side - below) % rows * columns + (side - below) / rows;
    if (is_open[side + 1]) sets.union_set(square, square + (side < below ? columns : 1));
  }
  std::vector<int> regions(std::size_t{1} * columns * rows);
  for (int square = 0; square < std::ssize(regions); ++square)
    regions[square] = static_cast<int>(sets.find_set(square));
  return regions;
}

// A figure is a colour from 0, and a letter a run of blanks.
std::string map_givens(std::string_view clues) {
  std::string cells;
  for (const char clue : clues) {
    if (clue >= '0' && clue <= '3') {
      cells += static_cast<char>(clue + 1);
    } else if (clue >= 'a' && clue <= 'z') {
      cells.append(clue - 'a' + 1, '.');
    } else {
      throw InputError(fmt::format("its colours have '{}'", excerpt({&clue, 1})));
    }
  }
  return cells;
}

}  // namespace

std::optional<GameId> tatham_map(std::string_view word, std::optional<int> colours) {
  constexpr int kLongestSide = 500;
  const std::size_t colon = word.find(':');
  const std::string_view shape = word.substr(0, std::min(colon, word.find('d')));  // a difficulty may follow
  const std::vector<std::string_view> numbers = split(shape, "xn");
  if (colon == std::string_view::npos || numbers.size() != 3 || shape.find('n') < shape.find('x') ||
      shape.find('n') == std::string_view::npos)
    return std::nullopt;
  const int columns = parse_int(numbers[0]).value_or(0);
  const int rows = parse_int(numbers[1]).value_or(0);
  const int count = parse_int(numbers[2]).value_or(0);
  if (columns == 0 || rows == 0 || count == 0 || colon + 1 == word.size()) return std::nullopt;
  EmbeddedPuzzle puzzle = read_variant("the game ID of Simon Tatham's Map", 0, [&]() -> EmbeddedPuzzle {
    if (std::max(columns, rows) > kLongestSide) throw InputError(fmt::format("a side is at most {}", kLongestSide));
    const std::vector<std::string_view> parts = split(word.substr(colon + 1), ",");
    const std::vector<int> regions = map_regions(parts[0], columns, rows);
    const std::string givens = map_givens(parts.size() > 1 ? parts[1] : "");
    const auto found = std::ssize(labelled_regions(regions));
    if (found != count) throw InputError(fmt::format("its borders make {} regions, expected {}", found, count));
    if (std::ssize(givens) != count) {
      throw InputError(fmt::format("its colours tell of {} regions, expected {}", givens.size(), count));
    }
    return {.text = ":::" + givens, .geometry = map_name(colours.value_or(4), columns, regions), .is_exact = true};
  });
  return GameId{std::move(puzzle), 2};
}

}  // namespace kempe
