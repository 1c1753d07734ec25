#include "kempe/formats/pasted/wrapped_line.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/line_fields.hpp"
#include "kempe/formats/pasted/row_cells.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

constexpr std::size_t kMarksOfRow = 81;
constexpr std::size_t kMarksOfGrid = 729;
constexpr auto kUsualLengths = std::to_array<std::size_t>({81, 144, 256, 625, kMarksOfGrid});

bool is_only_cells(const LineShape* line) {
  return line != nullptr && line->kind == LineShape::Kind::kCells && line->regions.empty() &&
         bare_row(line->text) == line->symbols;
}

// As puzzles, such lines would have each digit only in its own column, and some digit twice.
bool has_form_of_marks(std::string_view symbols) {
  for (std::size_t at = 0; at < symbols.size(); ++at) {
    if (!is_blank_symbol(symbols[at], 0) && symbols[at] != symbol_of(static_cast<Digit>(at % 9))) return false;
    if (at % 9 == 0 && symbols.substr(at, 9).find_first_of("123456789") == std::string_view::npos) return false;
  }
  return true;
}

// These two return the number of lines that they joined, or 0.
std::size_t rows_of_marks(LineQueue& lines, std::string& joined) {
  std::size_t rows = 0;
  for (; joined.size() < kMarksOfGrid; ++rows) {
    const LineShape* line = lines.peek_arrived(rows);
    if (!is_only_cells(line) || line->symbols.size() != kMarksOfRow || !has_form_of_marks(line->symbols)) return 0;
    joined += line->symbols;
  }
  return std::ranges::count_if(joined, [](char symbol) { return !is_blank_symbol(symbol, 0); }) > 81 ? rows : 0;
}

// Wrapping fills each line but the last, and spares no longer line. That tells it from a short puzzle above a number.
std::size_t wrapped_pieces(LineQueue& lines, std::size_t widest, std::string& joined) {
  const std::size_t width = lines.peek(0)->symbols.size();
  if (width < std::max(kLongerThanAnyRow, widest) || exact_root(width)) return 0;
  std::size_t pieces = 0;
  while (joined.size() == pieces * width && joined.size() < kUsualLengths.back()) {
    const LineShape* line = lines.peek_arrived(pieces++);
    if (!is_only_cells(line) || line->symbols.size() > width) return 0;
    joined += line->symbols;
  }
  if (std::ranges::count(kUsualLengths, joined.size()) == 0) return 0;
  const LineShape* next = lines.peek_arrived(pieces);
  return is_only_cells(next) && next->symbols.size() > width ? 0 : pieces;
}

}  // namespace

bool join_wrapped_line(LineQueue& lines, std::size_t widest) {
  if (!is_only_cells(lines.peek(0))) return false;
  std::string joined;
  const bool may_be_marks = lines.peek(0)->symbols.size() == kMarksOfRow;
  const std::size_t pieces = may_be_marks ? rows_of_marks(lines, joined) : wrapped_pieces(lines, widest, joined);
  if (pieces == 0) return false;
  const long number = lines.peek(0)->number;
  lines.drop(pieces - 1);
  *lines.peek(0) = {.kind = LineShape::Kind::kCells, .number = number, .text = joined, .symbols = joined};
  return true;
}

}  // namespace kempe
