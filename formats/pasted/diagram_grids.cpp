#include "kempe/formats/pasted/diagram_grids.hpp"

#include <algorithm>
#include <cassert>
#include <string>
#include <utility>

#include <range/v3/view/chunk.hpp>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/labels.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

using Stretch = DiagramRow::Stretch;

constexpr int kUsualSize = 9;

// Whether each character is a cell, as in `1..2.....`. A word of dots alone could be one wide blank.
bool is_compact(const DiagramRow& row) {
  const Stretch words = row.words();
  std::size_t symbols = 0;
  for (const DiagramWord& word : words) symbols += word.text.size();
  const auto is_run = [&](const DiagramWord& word) {
    if (word.is_blank()) return words.size() == 1 && symbols > 3;
    return word.text.size() > 2 && word.text.find_first_of(".0-_") != std::string::npos;
  };
  return !row.from_spreadsheet && symbols <= kMaxSize && std::ranges::any_of(words, is_run);
}

void cut_words(DiagramRow& row, std::size_t length) {
  for (Stretch& stretch : row.stretches) {
    Stretch cut;
    for (const DiagramWord& word : stretch) {
      for (std::size_t at = 0; at < word.text.size(); at += length) {
        cut.push_back({word.text.substr(at, length), word.offset + at});
      }
    }
    stretch = std::move(cut);
  }
}

// The rows of a line that holds a whole grid: a word or a character for each cell, or a character for each candidate.
DiagramRows unfolded(DiagramRow line, int size) {
  const auto side = static_cast<std::size_t>(size);
  if (const Stretch words = line.words(); words.size() == 1) {
    const std::size_t length = words.front().text.size();
    cut_words(line, length == side * side * side ? side : 1);
  }
  Stretch words = line.words();
  const std::optional<int> root = exact_root(words.size());
  if (!root || words.empty() || (*root != size && words.size() <= kMaxSize)) return {};
  DiagramRows rows;
  for (auto row : words | ranges::views::chunk(*root)) {
    rows.push_back({DiagramRow::Kind::kCells, line.line, {Stretch(row.begin(), row.end())}});
  }
  return rows;
}

// From 1, or from 0 as data frames do. The corner of a sheet is blank.
bool numbers_the_columns(const DiagramRow& row, int size) {
  std::string line;
  for (const DiagramWord& word : row.words()) line += (word.text == "." && row.from_spreadsheet ? "" : word.text) + ' ';
  return column_labels(line) == static_cast<std::size_t>(size);
}

// Drops the number or letter before each row of a whole grid.
void drop_row_labels(DiagramRows& rows, int size) {
  const Stretch& top = rows.front().stretches.front();
  const int base = !top.empty() && top.front().text == "0" && rows.size() > 1 ? 0 : 1;
  for (int i = 0; i < std::ssize(rows); ++i) {
    const Stretch& first = rows[i].stretches.front();
    if (first.empty() || std::ssize(rows[i].words()) != size + 1) return;
    if (parse_int(first.front().text) != i + base && digit_of(first.front().text.front()) < kUsualSize) return;
  }
  for (DiagramRow& row : rows) row.stretches.front().erase(row.stretches.front().begin());
}

void drop_blank_end(DiagramRow& row, int size) {
  Stretch& fields = row.stretches.front();
  while (row.from_spreadsheet && std::ssize(fields) > size && fields.back().is_blank()) fields.pop_back();
}

}  // namespace

// A diagram may show part of a grid, so only a whole one that is larger than usual tells its own size.
int diagram_size(const DiagramRows& rows, std::optional<int> known_size) {
  assert(!rows.empty());
  const auto width = static_cast<int>(rows.front().words().size());
  const bool is_whole = width > kUsualSize + 1 && std::ssize(rows) % width == 0;
  return known_size.value_or(is_whole ? width : kUsualSize);
}

std::vector<DiagramRows> split_diagrams(DiagramRows rows, int size) {
  assert(!rows.empty());
  std::vector<DiagramRows> diagrams;
  if (!unfolded(rows.front(), size).empty()) {
    for (const DiagramRow& line : rows) {
      DiagramRows grid = unfolded(line, size);
      diagrams.push_back(grid.empty() ? DiagramRows{line} : std::move(grid));
    }
    return diagrams;
  }
  if (std::ranges::any_of(rows, is_compact)) {
    for (DiagramRow& row : rows) cut_words(row, 1);
  }
  if (rows.size() > 1 && numbers_the_columns(rows.front(), size) && std::ssize(rows) % size != 0)
    rows.erase(rows.begin());
  drop_row_labels(rows, size);
  for (DiagramRow& row : rows) drop_blank_end(row, size);
  const std::ptrdiff_t height = std::ssize(rows) % size == 0 ? size : std::ssize(rows);
  for (auto grid : rows | ranges::views::chunk(height)) diagrams.emplace_back(grid.begin(), grid.end());
  return diagrams;
}

}  // namespace kempe
