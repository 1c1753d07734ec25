#include "kempe/formats/pasted/unread_grids.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "kempe/core/text.hpp"
#include "kempe/core/types.hpp"
#include "kempe/formats/pasted/grid_lines.hpp"
#include "kempe/formats/text/plain_text.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

// These three take the lines of a grid and say why it is not read, or return nothing.

std::string take_lettered_regions(LineQueue& lines) {
  const std::size_t size = lines.peek(0)->symbols.size();
  if (size < kMinSize || size > kMaxSize) return {};
  return take_regions_below(lines, size * size, LaterLines::kOnlyIfArrived).empty() ? "" : kStrayRegions;
}

// Empty unless some character other than a figure comes twice.
std::string commonest_sign(std::string_view symbols) {
  std::map<std::string_view, int> counts = {{"", 1}};
  while (!symbols.empty()) {
    const std::string_view sign = first_sign(symbols);
    if (!parse_int(sign)) ++counts[sign];
    symbols.remove_prefix(sign.size());
  }
  return std::string(std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first);
}

// The lines would be rows, all as long, if one sign of theirs were a blank.
std::string take_rows_with_odd_blank(LineQueue& lines) {
  const std::string sign = commonest_sign(lines.peek(0)->symbols);
  if (sign.empty()) return {};
  std::size_t size = 0;
  std::size_t rows = 0;
  std::size_t unread = 0;
  std::size_t end = 0;
  for (std::size_t at = 0; (rows == 0 || rows < size) && at <= 3 * size && lines.peek(at) != nullptr; ++at) {
    const LineShape& line = *lines.peek(at);
    if (line.kind == LineShape::Kind::kBorder || line.kind == LineShape::Kind::kEmpty) continue;
    const LineShape mended = shape_of(replaced(line.row, sign, "."), line.number, lines.alphabet());
    if (rows == 0) size = mended.symbols.size();
    if (mended.kind != LineShape::Kind::kCells || size < kMinSize || size > kMaxSize || mended.symbols.size() != size)
      break;
    const auto is_like_first = [&](const std::string& word) { return word.size() == mended.words.front().size(); };
    if (!std::ranges::all_of(mended.words, is_like_first)) break;  // the fields of some table
    ++rows;
    end = at + 1;
    if (line.kind == LineShape::Kind::kProse) ++unread;
  }
  // One line alone may be a rule or a title above a good grid.
  if (rows < kMinSize || unread < 2) return {};
  lines.drop(end);
  return sign_fault("the grid", sign);
}

// Markup is taken even if it holds no grid. A table that lists puzzles has few cells from one puzzle to the next.
std::string take_html_table(LineQueue& lines) {
  constexpr long kManyCells = 9;
  long cells = 0;
  for (; lines.peek(0) != nullptr && lines.peek(0)->kind == LineShape::Kind::kEmpty; lines.drop()) {
    const std::string markup = lower_case(lines.peek(0)->text);
    for (std::size_t end = 0; (end = markup.find("</td", end + 1)) != std::string::npos;) {
      const std::string_view before = std::string_view(markup).substr(0, end);
      if (trim(before.substr(before.find_last_of("<>") + 1)).size() <= 1) ++cells;
    }
  }
  return cells < kManyCells ? "" : "a grid in HTML is not read; open the page, and copy the grid from there";
}

}  // namespace

void refuse_unread_grid(LineQueue& lines) {
  const LineShape& first = *lines.peek(0);
  const long number = first.number;
  const bool is_table =
      first.kind == LineShape::Kind::kEmpty && lower_case(first.text).find("<td") != std::string::npos;
  if (!is_table && first.kind != LineShape::Kind::kProse) return;
  std::string error = is_table ? take_html_table(lines) : take_lettered_regions(lines);
  if (!is_table && error.empty()) error = take_rows_with_odd_blank(lines);
  const LineShape::Kind kind = error.empty() ? LineShape::Kind::kEmpty : LineShape::Kind::kEmbedded;
  if (is_table || !error.empty()) lines.put_back({{.kind = kind, .number = number, .error = std::move(error)}});
}

}  // namespace kempe
