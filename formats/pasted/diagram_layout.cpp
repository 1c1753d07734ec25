// Bars and borders are the edges of blocks, so `12 | 12` lies in two blocks however few cells are drawn. Where there
// are more of them than the grid has edges, they only rule off cells.

#include "kempe/formats/pasted/diagram_layout.hpp"

#include <algorithm>
#include <cstddef>

#include <fmt/format.h>

#include "kempe/core/words.hpp"

namespace kempe {
namespace {

using Stretch = DiagramRow::Stretch;

// Drops what lies outside a frame, and gives all rows the same number of stretches.
void unframe(std::vector<DiagramRow>& rows) {
  const bool is_framed = std::ranges::all_of(rows, [](const DiagramRow& row) { return row.stretches.front().empty(); });
  std::size_t count = 0;
  for (DiagramRow& row : rows) {
    if (is_framed) row.stretches.erase(row.stretches.begin());
    while (!row.stretches.empty() && row.stretches.back().empty()) row.stretches.pop_back();
    count = std::max(count, row.stretches.size());
  }
  for (DiagramRow& row : rows) row.stretches.resize(count);
}

// The offsets at which columns start, where words that overlap stand in one column.
std::vector<std::size_t> column_starts(Stretch words) {
  std::ranges::sort(words, {}, &DiagramWord::offset);
  std::vector<std::size_t> starts;
  std::size_t end = 0;
  for (const DiagramWord& word : words) {
    if (word.offset >= end) starts.push_back(word.offset);
    end = std::max(end, word.offset + word.text.size());
  }
  return starts;
}

// Spaces stand for the blank cells, so the words are placed by how they line up.
void align(std::vector<DiagramRow>& rows, std::size_t index, const Stretch& all) {
  const std::vector<std::size_t> starts = column_starts(all);
  for (DiagramRow& row : rows) {
    Stretch aligned(starts.size());
    for (const DiagramWord& word : row.stretches[index]) {
      DiagramWord& slot = aligned[std::ranges::upper_bound(starts, word.offset) - starts.begin() - 1];
      if (!slot.text.empty()) {
        throw InputError(
            fmt::format("the cells on line {} do not line up with the others; write . for a blank", row.line));
      }
      slot = word;
    }
    row.stretches[index] = aligned;
  }
}

// Makes this stretch equally long in all rows.
void even_out(std::vector<DiagramRow>& rows, std::size_t index) {
  const auto length = [&](const DiagramRow& row) { return row.stretches[index].size(); };
  const std::size_t width = std::max<std::size_t>(1, length(*std::ranges::max_element(rows, {}, length)));
  const auto ragged = std::ranges::find_if(
      rows, [&](const DiagramRow& row) { return !row.from_spreadsheet && length(row) > 0 && length(row) < width; });
  if (ragged == rows.end()) {
    for (DiagramRow& row : rows) row.stretches[index].resize(width);
    return;
  }
  Stretch all;
  for (const DiagramRow& row : rows) all.insert(all.end(), row.stretches[index].begin(), row.stretches[index].end());
  if (ragged->stretches.size() > 1 && std::ranges::none_of(all, &DiagramWord::is_blank)) return align(rows, index, all);
  throw InputError(fmt::format("line {} has {} where another row has {}; write . for each blank", ragged->line,
                               count_of(static_cast<long>(length(*ragged)), "cell"), width));
}

// The first row or column of each run of them. Runs start at the edges of blocks if they fit between those.
std::vector<int> run_starts(const std::vector<int>& runs, int block, const Geometry& geometry, std::string_view noun) {
  const int size = geometry.size();
  const bool are_blocks = std::ssize(runs) * block <= size && std::ranges::max(runs) <= block;
  // Only in a plain grid does it not matter which lines of a block are the ones left out.
  const bool is_plain = geometry.house_count() <= 3 * size;
  std::vector<int> starts;
  int next = 0;
  for (const int run : runs) {
    if (are_blocks && next % block != 0) {
      if (!is_plain)
        throw InputError(fmt::format("a block lacks a {}; draw it whole in a grid with extra houses", noun));
      next += block - next % block;
    }
    starts.push_back(next);
    next += run;
  }
  if (next > size) throw InputError(fmt::format("{}, but the grid has {}", count_of(next, noun), size));
  const bool fits = are_blocks || std::ranges::all_of(starts, [&](int start) { return start % block == 0; });
  if (!fits && next < size && std::ranges::max(runs) > 1) {
    throw InputError(fmt::format("the lines between the {}s do not fit blocks of {}; check --geometry", noun, block));
  }
  return starts;
}

std::vector<int> row_numbers(const std::vector<DiagramRow>& rows, int block, const Geometry& geometry) {
  std::vector<int> runs;
  for (const DiagramRow& row : rows) {
    if (runs.empty() || row.after_border) runs.push_back(0);
    ++runs.back();
  }
  const std::vector<int> starts = run_starts(runs, block, geometry, "row");
  std::vector<int> numbers;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    for (int i = 0; i < runs[run]; ++i) numbers.push_back(starts[run] + i);
  }
  return numbers;
}

}  // namespace

std::vector<std::string> lay_out(const std::vector<DiagramRow>& rows, const Geometry& geometry) {
  std::vector<std::string> words(geometry.cell_count());
  std::vector<DiagramRow> even = rows;
  unframe(even);
  std::vector<int> widths;
  for (std::size_t index = 0; index < even.front().stretches.size(); ++index) {
    even_out(even, index);
    widths.push_back(static_cast<int>(even.front().stretches[index].size()));
  }
  if (widths.empty()) return words;

  const BlockShape box = geometry.blocks().rows > 0 ? geometry.blocks() : BlockShape{1, 1};
  const std::vector<int> lefts = run_starts(widths, box.columns, geometry, "column");
  const std::vector<int> numbers = row_numbers(even, box.rows, geometry);
  for (std::size_t row = 0; row < even.size(); ++row) {
    for (std::size_t index = 0; index < lefts.size(); ++index) {
      Cell cell = geometry.cell_at(numbers[row], lefts[index]);
      for (const DiagramWord& word : even[row].stretches[index]) words[cell++] = word.is_blank() ? "" : word.text;
    }
  }
  return words;
}

}  // namespace kempe
