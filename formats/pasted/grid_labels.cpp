#include "kempe/formats/pasted/grid_labels.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "kempe/formats/pasted/grid_rows.hpp"
#include "kempe/formats/pasted/labels.hpp"

namespace kempe {
namespace {

bool is_gap(const LineShape& line) {
  return line.kind == LineShape::Kind::kEmpty || line.kind == LineShape::Kind::kBorder;
}

bool is_empty_frame(const LineShape& line) {
  return line.text.starts_with('|') && line.text.find_first_not_of("| ") == std::string::npos;
}

// The place of the first line from `at` that is no gap.
std::size_t past_gap(LineQueue& lines, std::size_t at) {
  while (at < kTallestGrid && lines.peek(at) != nullptr && is_gap(*lines.peek(at))) ++at;
  return at;
}

bool has_cells(const LineShape& row, std::size_t size) {
  return row_length(row, size) == size || (row.is_sheet_row && row.words.size() > size);
}

// Whether the gap between these places has an empty line.
bool has_empty_line(LineQueue& lines, std::size_t from, std::size_t to) {
  while (from < to && lines.peek(from)->kind != LineShape::Kind::kEmpty) ++from;
  return from < to;
}

// Returns the place after the last row, or 0 if the rows from `first` have no labels on these sides.
std::size_t drop_row_labels(LineQueue& lines, std::size_t first, LabelSides sides, int base) {
  std::vector<std::pair<std::size_t, LineShape>> rows;
  for (std::size_t at = first; lines.peek(at) != nullptr && rows.size() < kMaxSize; at = past_gap(lines, at + 1)) {
    const LineShape& line = *lines.peek(at);
    const std::optional<std::string> rest = without_label(line.row, static_cast<int>(rows.size()), base, sides);
    if (!rest ||
        (!rows.empty() && column_labels(line.row) == rows.size() && row_length(line, rows.size()) <= rows.size() + 1))
      break;
    rows.emplace_back(at, shape_of(*rest, line.number, lines.alphabet()));
    if (is_line_of_dashes(rows.back().second))
      rows.back().second.kind = LineShape::Kind::kCells;  // a border has no label
  }
  const std::size_t size = rows.size();
  const auto whole = std::ranges::count_if(rows, [&](const auto& row) { return has_cells(row.second, size); });
  if (size < kMinSize || 2 * static_cast<std::size_t>(whole) <= size) return 0;
  // One more row like them shows that they are the first column of a larger grid.
  const std::size_t end = rows.back().first + 1;
  const LineShape* next = lines.peek(past_gap(lines, end));
  const std::size_t width = row_length(*lines.peek(first), size + 1);
  const bool is_apart = has_empty_line(lines, end, past_gap(lines, end)) && !has_empty_line(lines, first, end);
  if (next != nullptr && !is_apart && next->kind == LineShape::Kind::kCells && row_length(*next, width) == width &&
      !is_empty_spreadsheet_row(*next) && column_labels(next->row) != size &&
      !without_label(next->row, 0, base, sides)) {
    return 0;
  }
  for (auto& [at, row] : rows) *lines.peek(at) = std::move(row);
  return end;
}

std::size_t drop_row_labels(LineQueue& lines, std::size_t first) {
  for (const LabelSides sides : {LabelSides::kBoth, LabelSides::kLeft, LabelSides::kRight}) {
    for (const int base : {1, 0}) {
      if (const std::size_t end = drop_row_labels(lines, first, sides, base)) return end;
    }
  }
  return 0;
}

// The place after the rows below a header, or 0 unless there are just `size` of them. Otherwise it is a row itself.
std::size_t end_of_rows(LineQueue& lines, std::size_t size) {
  std::size_t end = 1;
  std::size_t empties = 0;
  std::size_t gap = 0;  // above the row before
  for (std::size_t rows = 0; rows < size; ++rows) {
    const std::size_t at = past_gap(lines, end);
    const LineShape* row = lines.peek(at);
    if (row == nullptr || row->row.empty() || !has_cells(*row, size)) return 0;
    const bool is_apart = has_empty_line(lines, end, at);
    empties += is_apart ? 1 : 0;
    if (rows + 1 == size && empties + 1 < size && (is_apart || at - end > gap)) {
      return 0;  // the last one starts another grid
    }
    gap = at - end;
    if (rows + 1 == size && column_labels(row->row) == size) return 0;
    end = at + 1;
  }
  const LineShape* next = lines.peek(end);
  const bool goes_on = next != nullptr && next->kind == LineShape::Kind::kCells && !is_empty_spreadsheet_row(*next) &&
                       has_cells(*next, size) && column_labels(next->row) != size;
  return goes_on ? 0 : end;
}

// The place after a table in Markdown whose header is empty or has labels, or 0. Were an empty one taken for a row,
// a table that lost a row would be read.
std::size_t end_of_markdown(LineQueue& lines) {
  const auto is_of = [&](std::size_t at, LineShape::Kind kind) {
    return lines.peek(at) != nullptr && lines.peek(at)->kind == kind;
  };
  if (!lines.peek(0)->text.starts_with('|') || !is_of(1, LineShape::Kind::kBorder)) return 0;
  std::size_t end = 2;
  for (; end < kTallestGrid && is_of(end, LineShape::Kind::kCells);) ++end;
  return end > kMinSize && !is_of(end, LineShape::Kind::kBorder) ? end : 0;
}

}  // namespace

bool is_header(const LineShape& line) { return is_empty_frame(line) || column_labels(line.row) > 0; }

void drop_labels(LineQueue& lines) {
  LineShape& first = *lines.peek(0);
  if (drop_row_labels(lines, 0) > 0) return;
  const std::size_t columns = column_labels(first.row);
  if (columns > kMaxSize) return make_border(first);  // of a table with a column for each cell
  if (columns == 0 &&
      !(is_empty_frame(first) && lines.peek(1) != nullptr && lines.peek(1)->kind == LineShape::Kind::kBorder))
    return;
  std::size_t end = lines.peek(past_gap(lines, 1)) == nullptr ? 0 : drop_row_labels(lines, past_gap(lines, 1));
  if (end == 0) end = end_of_rows(lines, columns > 0 ? columns : first.words.size());
  if (end == 0) {
    end = end_of_markdown(lines);
    if (end == 0) return;
    // With a row too many, the labels of the rows would pass for the first column of a larger grid.
    if (columns > 0 && lines.peek(2)->words.size() == columns + 1) {
      return lines.refuse(end, fmt::format("the labels of the rows do not count through {} rows", columns));
    }
  }
  make_border(first);
  // The same labels below the grid, unless they head another.
  const std::size_t below = past_gap(lines, end);
  if (columns == 0 || lines.peek(below) == nullptr || column_labels(lines.peek(below)->row) != columns) return;
  const LineShape* next = lines.peek(past_gap(lines, below + 1));
  if (next == nullptr || next->kind != LineShape::Kind::kCells || column_labels(next->row) == columns)
    make_border(*lines.peek(below));
}

}  // namespace kempe
