#include "kempe/formats/exact/tatham_solo.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include <boost/pending/disjoint_sets.hpp>
#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/exact/variant_grid.hpp"

namespace kempe {
namespace {

constexpr std::string_view kSoloSigns = "0123456789_abcdefghijklmnopqrstuvwxyz";
constexpr std::string_view kSoloFigures = kSoloSigns.substr(0, 10);

// A letter is a run of blanks, which are 0, and `_` parts two numbers. Nothing if the text is no such list.
std::optional<std::vector<int>> solo_numbers(std::string_view text) {
  std::vector<int> numbers;
  while (!text.empty() && numbers.size() < 2 * std::size_t{kMaxCells}) {
    const std::size_t figures = std::min(text.find_first_not_of(kSoloFigures), text.size());
    const std::optional<int> number = parse_int(text.substr(0, figures));
    if (number && text[0] != '0') {
      numbers.push_back(*number);
    } else if (text[0] >= 'a' && text[0] <= 'z') {
      numbers.insert(numbers.end(), text[0] - 'a' + 1, 0);
    } else if (text[0] != '_' || text.starts_with("__")) {
      return std::nullopt;
    }
    text.remove_prefix(std::max<std::size_t>(figures, 1));
  }
  return numbers;
}

// The sides between cells come as those within each row, then those within each column, then one that is closed. A
// letter is a run of open sides and a closed one, `_` a closed one alone, and `z` 26 open ones.
std::vector<CellList> solo_regions(std::string_view runs, int size) {
  std::vector<bool> is_open;
  for (const char run : runs) {
    if (run != '_' && (run < 'a' || run > 'z'))
      throw InputError(fmt::format("its borders have '{}'", excerpt({&run, 1})));
    is_open.insert(is_open.end(), run == '_' ? 0 : run - 'a' + 1, true);
    if (run != 'z') is_open.push_back(false);
  }
  const int in_rows = size * (size - 1);
  if (std::ssize(is_open) != 2 * in_rows + 1) {
    throw InputError(
        fmt::format("its borders tell of {} sides, expected {}", std::max(std::ssize(is_open) - 1, 0L), 2 * in_rows));
  }
  boost::disjoint_sets_with_storage<> sets(std::size_t{1} * size * size);
  for (int side = 0; side < 2 * in_rows; ++side) {
    const int line = side % in_rows / (size - 1);
    const int along = side % (size - 1);
    const Cell cell = side < in_rows ? line * size + along : along * size + line;
    if (is_open[side]) sets.union_set(cell, cell + (side < in_rows ? 1 : size));
  }
  std::vector<int> labels(std::size_t{1} * size * size);
  for (Cell cell = 0; cell < size * size; ++cell) labels[cell] = static_cast<int>(sets.find_set(cell));
  return labelled_regions(labels);
}

// One cell of each has its sum.
void add_solo_cages(VariantGrid& grid, std::string_view borders, std::string_view clues) {
  const std::vector<CellList> cages = solo_regions(borders, grid.size());
  const std::vector<int> sums = solo_numbers(clues).value_or(std::vector<int>());
  if (std::ssize(sums) != grid.cell_count()) {
    throw InputError(fmt::format("its sums tell of {} cells, expected {}", sums.size(), grid.cell_count()));
  }
  for (const CellList& cells : cages) {
    Constraint cage{"cage", cells};
    for (const Cell cell : cells) {
      if (sums[cell] != 0 && !cage.numbers.emplace("sum", sums[cell]).second) throw InputError("a cage has two sums");
    }
    grid.add(std::move(cage));
  }
}

// Takes the number that starts the text; 0 if there is none that a grid could have.
int take_solo_side(std::string_view& text) {
  const std::string_view figures = text.substr(0, text.find_first_not_of(kSoloFigures));
  text.remove_prefix(figures.size());
  return figures.size() <= 2 ? parse_int(figures).value_or(0) : 0;
}

}  // namespace

std::optional<GameId> tatham_solo(std::string_view word) {
  const std::size_t colon = word.find_first_not_of(kSoloSigns);
  if (colon == std::string_view::npos || word[colon] != ':') return std::nullopt;
  std::string_view options = word.substr(0, colon);
  const int height = take_solo_side(options);
  int width = options.starts_with('j') ? 1 : 0;
  if (options.starts_with('x')) {
    options.remove_prefix(1);
    width = take_solo_side(options);
  }
  const int size = height * width;
  std::vector<std::string_view> parts = split(word.substr(colon + 1), ",");
  const std::optional<std::vector<int>> givens = solo_numbers(parts[0]);
  // The letters of a title do not make about a whole grid, and figures with x for a blank are plain cells.
  if (size == 0 || !givens || std::abs(std::ssize(*givens) - size * size) > size ||
      parts[0].find_first_not_of("0123456789x") == std::string_view::npos) {
    return std::nullopt;
  }
  const auto has = [&](char option) { return options.find(option) != std::string_view::npos; };
  const bool is_jigsaw = has('j') || width == 1;
  EmbeddedPuzzle puzzle = read_variant("the game ID of Simon Tatham's Solo", 0, [&] {
    VariantGrid grid(size, size, size);
    if (std::ssize(*givens) != grid.cell_count()) {
      throw InputError(fmt::format("{} cells, expected {}", givens->size(), grid.cell_count()));
    }
    for (Cell cell = 0; cell < grid.cell_count(); ++cell) {
      if ((*givens)[cell] != 0) grid.restrict(cell, {(*givens)[cell]});
    }
    parts.resize(4);
    const std::vector<CellList> regions = is_jigsaw ? solo_regions(parts[1], size) : grid.boxes({height, width});
    if (std::ranges::any_of(regions, [&](const CellList& region) { return std::ssize(region) != size; })) {
      throw InputError(fmt::format("each region must have {} cells", size));
    }
    grid.set_regions(regions);
    for (const bool rises : {false, true}) {
      if (has('x')) grid.add_diagonal(rises);
    }
    if (has('k')) add_solo_cages(grid, parts[is_jigsaw ? 2 : 1], parts[is_jigsaw ? 3 : 2]);
    return std::move(grid).puzzle();
  });
  return GameId{std::move(puzzle), (is_jigsaw ? 2U : 1U) + (has('k') ? 2U : 0U)};
}

}  // namespace kempe
