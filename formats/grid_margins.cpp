#include "kempe/formats/grid_margins.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/grid_rows.hpp"
#include "kempe/formats/labels.hpp"
#include "kempe/formats/symbols.hpp"

namespace kempe {
namespace {

using Kind = LineShape::Kind;

constexpr std::size_t kFarthest = 4 * kMaxSize;  // a grid with a border and an empty line for each row

bool is_gap(const LineShape& line) { return line.kind == Kind::kEmpty || line.kind == Kind::kBorder; }

// The place of the first line from `at` that is no gap.
std::size_t past_gap(LineQueue& lines, std::size_t at) {
  while (at < kFarthest && lines.peek(at) != nullptr && is_gap(*lines.peek(at))) ++at;
  return at;
}

bool has_cells(const LineShape& row, std::size_t size) {
  return row_length(row, size) == size || (row.is_sheet_row && row.words.size() > size);
}

void erase(LineShape& line) { line = {Kind::kBorder, line.number}; }

// Returns the place after the last row, or 0 if the rows from `first` have no labels on these sides.
std::size_t drop_row_labels(LineQueue& lines, std::size_t first, LabelSides sides, int base) {
  std::vector<std::pair<std::size_t, LineShape>> rows;
  for (std::size_t at = first; lines.peek(at) != nullptr && rows.size() < kMaxSize; at = past_gap(lines, at + 1)) {
    const LineShape& line = *lines.peek(at);
    const std::optional<std::string> rest = without_label(line.row, static_cast<int>(rows.size()), base, sides);
    if (!rest ||
        (!rows.empty() && column_labels(line.row) == rows.size() && row_length(line, rows.size()) == rows.size()))
      break;
    rows.emplace_back(at, shape_of(*rest, line.number, lines.alphabet()));
  }
  const std::size_t size = rows.size();
  const auto whole = std::ranges::count_if(rows, [&](const auto& row) { return has_cells(row.second, size); });
  if (size < kMinSize || 2 * static_cast<std::size_t>(whole) <= size) return 0;
  // One more row like them shows that they are the first column of a larger grid.
  const std::size_t end = rows.back().first + 1;
  const LineShape* next = lines.peek(past_gap(lines, end));
  const std::size_t width = row_length(*lines.peek(first), size + 1);
  if (next != nullptr && next->kind == Kind::kCells && row_length(*next, width) == width &&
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
  for (std::size_t rows = 0; rows < size; ++rows) {
    const std::size_t at = past_gap(lines, end);
    const LineShape* row = lines.peek(at);
    if (row == nullptr || row->row.empty() || !has_cells(*row, size)) return 0;
    const bool is_apart = at > end && lines.peek(at - 1)->kind == Kind::kEmpty;
    const bool is_framed_apart = at > end + 1 && lines.peek(end)->kind == Kind::kBorder;
    empties += is_apart ? 1 : 0;
    if (rows + 1 == size && (is_apart || is_framed_apart || at > end) && empties + 1 < size &&
        past_gap(lines, 1) == 1) {
      return 0;  // the last one starts another grid
    }
    if (rows + 1 == size && column_labels(row->row) == size) return 0;
    end = at + 1;
  }
  const LineShape* next = lines.peek(end);
  const bool goes_on = next != nullptr && next->kind == Kind::kCells && !is_empty_spreadsheet_row(*next) &&
                       has_cells(*next, size) && column_labels(next->row) != size;
  return goes_on ? 0 : end;
}

// The first and last field that are not empty, over all the rows.
struct Span {
  std::size_t first = std::string::npos;
  std::size_t last = 0;
};

// Widens the span by these rows, unless one has a digit beyond the size.
bool fits(const std::vector<LineShape*>& rows, std::size_t size, Span& span) {
  for (const LineShape* row : rows) {
    for (std::size_t at = 0; at < row->words.size(); ++at) {
      const std::string& word = row->words[at];
      if (word == kEmptyField) continue;
      span = {std::min(span.first, at), std::max(span.last, at)};
      const int highest = size > 9 && parse_int(word) ? *parse_int(word) : digit_of(word.back()).value_or(0) + 1;
      if (!is_blank_symbol(word.back(), 0) && highest > static_cast<int>(size) && (size <= 9 || word.back() <= '9'))
        return false;
    }
  }
  return span.last - span.first < size;
}

// Whether the rows with digits, among the first `height`, fit a grid of this size.
bool is_below_margin(LineQueue& lines, std::size_t size, std::size_t height) {
  std::vector<LineShape*> rows;
  for (std::size_t at = 0; at < height && lines.peek(at) != nullptr && lines.peek(at)->is_sheet_row; ++at) {
    if (!rows.empty() || !is_empty_spreadsheet_row(*lines.peek(at))) rows.push_back(lines.peek(at));
  }
  while (!rows.empty() && is_empty_spreadsheet_row(*rows.back())) rows.pop_back();
  Span span;
  return rows.size() <= size && fits(rows, size, span);
}

void refuse_sheet(LineQueue& lines, std::size_t size) {
  for (std::size_t at = 0; at < size; ++at) erase(*lines.peek(at));
  lines.peek(0)->kind = Kind::kEmbedded;
  lines.peek(0)->error = fmt::format(
      "the sheet has more than {} rows or columns, with empty ones at both ends; write 0 for the blanks", size);
}

// Whether the rows with digits are too few for a grid, and an empty one both above and below could make up for it.
bool floats_between_empty_rows(LineQueue& lines, std::size_t size) {
  if (!is_empty_spreadsheet_row(*lines.peek(0))) return false;
  for (std::size_t at = 1; at <= size; ++at) {
    const LineShape* row = lines.peek(at);
    if (row == nullptr || !row->is_sheet_row || (at == 1 && is_empty_spreadsheet_row(*row))) return false;
  }
  return is_empty_spreadsheet_row(*lines.peek(size));
}

// The fields of a row that has a cell in its last, and one or nothing in each other.
std::vector<std::string_view> trimmed_fields(const LineShape& line) {
  if (line.kind != Kind::kCells || line.row.size() > kFarthest) return {};
  const std::vector<std::string_view> fields = split(line.row, ",;\t");
  const auto is_cell = [](std::string_view field) {
    return field.size() <= 2 && !field.starts_with('0') && trim(field) == field && field != ".";
  };
  return std::ranges::all_of(fields, is_cell) && !fields.back().empty() ? fields : std::vector<std::string_view>();
}

}  // namespace

void restore_trimmed_fields(LineQueue& lines) {
  std::vector<std::size_t> widths;
  bool has_empty = false;
  while (widths.size() <= kMaxSize && lines.peek(widths.size()) != nullptr) {
    const std::vector<std::string_view> fields = trimmed_fields(*lines.peek(widths.size()));
    if (fields.empty()) break;
    has_empty |= std::ranges::count(fields, "") > 0;
    widths.push_back(fields.size());
  }
  const std::size_t size = widths.size();
  // A single short row has more likely lost a field, which may be any.
  if (!has_empty || size < kMinSize || std::ranges::max(widths) != size ||
      std::cmp_greater(std::ranges::count(widths, size), size - 2)) {
    return;
  }
  for (std::size_t at = 0; at < size; ++at) {
    LineShape& row = *lines.peek(at);
    row = shape_of(row.row + std::string(size - widths[at], ','), row.number, lines.alphabet());
  }
}

void drop_labels(LineQueue& lines) {
  LineShape& first = *lines.peek(0);
  if (drop_row_labels(lines, 0) > 0) return;
  const std::size_t columns = column_labels(first.row);
  if (columns > kMaxSize) return erase(first);  // of a table with a column for each cell
  // A table in Markdown must have a header, which may be empty.
  const bool is_empty_header = first.text.starts_with('|') && first.text.find_first_not_of("| ") == std::string::npos &&
                               lines.peek(1) != nullptr && lines.peek(1)->kind == Kind::kBorder;
  if (columns == 0 && !is_empty_header) return;
  std::size_t end = lines.peek(past_gap(lines, 1)) == nullptr ? 0 : drop_row_labels(lines, past_gap(lines, 1));
  if (end == 0) end = end_of_rows(lines, columns > 0 ? columns : first.words.size());
  if (end == 0) return;
  erase(first);
  // The same labels below the grid, unless they head another.
  const std::size_t below = past_gap(lines, end);
  if (columns == 0 || lines.peek(below) == nullptr || column_labels(lines.peek(below)->row) != columns) return;
  const LineShape* next = lines.peek(past_gap(lines, below + 1));
  if (next == nullptr || next->kind != Kind::kCells || column_labels(next->row) == columns) erase(*lines.peek(below));
}

void drop_spare_fields(LineQueue& lines, std::optional<int> size) {
  const std::size_t width = lines.peek(0)->words.size();
  if (!lines.peek(0)->is_sheet_row) return;
  if (size ? std::cmp_equal(width, *size) : exact_root(width) || width == 6) {
    if (floats_between_empty_rows(lines, width)) refuse_sheet(lines, width);
    return;
  }
  const std::vector<int> usual = {25, 16, 12, 9, 6, 4};
  for (const std::size_t side : size ? std::vector{*size} : usual) {
    if (side >= width) continue;
    std::vector<LineShape*> rows;
    while (rows.size() < side && lines.peek(rows.size()) != nullptr && lines.peek(rows.size())->is_sheet_row) {
      rows.push_back(lines.peek(rows.size()));
    }
    Span span;
    if (rows.size() < side || !fits(rows, side, span) || span.first == std::string::npos) continue;
    // An empty row at the top belongs to the grid only if the grid needs it.
    const LineShape* next = lines.peek(side);
    const bool may_be_lower = next != nullptr && next->is_sheet_row && is_empty_spreadsheet_row(*rows.front());
    if (may_be_lower && !is_empty_spreadsheet_row(*next)) {
      if (is_below_margin(lines, side, width)) return erase(*rows.front());
      continue;
    }
    const std::size_t left = std::min(span.first, width - side);
    if (may_be_lower || (span.last + 1 < left + side && left > 0)) {
      return refuse_sheet(lines, side);
    }
    for (LineShape* row : rows) {
      row->words.resize(std::min(row->words.size(), left + side));
      row->words.erase(row->words.begin(), row->words.begin() + std::min(left, row->words.size()));
      row->symbols = fmt::to_string(fmt::join(row->words, ""));
    }
    return;
  }
}

}  // namespace kempe
