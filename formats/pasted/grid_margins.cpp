#include "kempe/formats/pasted/grid_margins.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/grid_rows.hpp"
#include "kempe/formats/pasted/row_tokens.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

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
  lines.refuse(
      size,
      fmt::format("the sheet has more than {} rows or columns, with empty ones at both ends; write 0 for the blanks",
                  size));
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
  constexpr std::size_t kLongestRow = 4 * kMaxSize;
  if (line.kind != LineShape::Kind::kCells || line.row.size() > kLongestRow) return {};
  const std::vector<std::string_view> fields = split(line.row, kSheetSeparators);
  const auto is_cell = [](std::string_view field) {
    return field.size() <= 2 && !field.starts_with('0') && trim(field) == field && field != ".";
  };
  return std::ranges::all_of(fields, is_cell) && !fields.back().empty() ? fields : std::vector<std::string_view>();
}

}  // namespace

void restore_trimmed_fields(LineQueue& lines, std::optional<int> size) {
  std::vector<std::size_t> widths;
  bool has_empty = false;
  while (widths.size() <= kMaxSize && lines.peek(widths.size()) != nullptr) {
    const std::vector<std::string_view> fields = trimmed_fields(*lines.peek(widths.size()));
    if (fields.empty()) break;
    has_empty |= std::ranges::count(fields, "") > 0;
    widths.push_back(fields.size());
  }
  const std::size_t side = widths.size();
  if (!has_empty || side < kMinSize || (size && std::cmp_not_equal(side, *size))) return;
  // A single short row has more likely lost a field, which may be any.
  if (std::ranges::max(widths) != side || std::cmp_greater(std::ranges::count(widths, side), side - 2)) return;
  for (std::size_t at = 0; at < side; ++at) {
    LineShape& row = *lines.peek(at);
    row = shape_of(row.row + std::string(side - widths[at], ','), row.number, lines.alphabet());
  }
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
      if (is_below_margin(lines, side, width)) return make_border(*rows.front());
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
