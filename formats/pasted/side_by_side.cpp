#include "kempe/formats/pasted/side_by_side.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/formats/pasted/row_cells.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

constexpr std::size_t kSide = 9;

struct SharedRow {
  std::size_t at = 0;  // in the queue
  std::vector<std::string> cells;
};

bool is_shared_width(std::size_t cells) { return cells == 2 * kSide || cells == 3 * kSide; }

// A word for each cell of the line, or nothing if they do not part into rows of nine.
std::vector<std::string> cells_across(const LineShape& line) {
  std::vector<std::string> cells = line.words;
  if (line.is_sheet_row && cells.size() % (kSide + 1) == kSide) {  // with an empty column between the grids
    for (std::size_t at = kSide; at < cells.size(); at += kSide) {
      if (cells[at] != kEmptyField) return {};
      cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(at));
    }
  } else if (!line.is_sheet_row && !is_shared_width(cells.size()) && is_shared_width(line.symbols.size())) {
    cells.clear();
    for (const std::string& word : line.words) {
      if (cells.size() % kSide + word.size() > kSide) return {};
      for (const char symbol : word) cells.emplace_back(1, symbol);
    }
  }
  // A letter or a 10 belongs to a grid of 18 or 27 digits.
  const auto is_small = [](const std::string& cell) {
    return cell.size() == 1 ? is_blank_symbol(cell[0], kSide) || (cell[0] >= '1' && cell[0] <= '9')
                            : bare_marks(cell).find_first_not_of("123456789") == std::string::npos;
  };
  return is_shared_width(cells.size()) && std::ranges::all_of(cells, is_small) ? cells : std::vector<std::string>();
}

}  // namespace

void stack_side_by_side(LineQueue& lines) {
  constexpr std::size_t kBand = 3;
  constexpr std::size_t kMostLines = 1000;
  const std::size_t width = cells_across(*lines.peek(0)).size();
  if (width == 0) return;
  std::vector<SharedRow> rows;
  for (std::size_t at = 0; at < kMostLines && lines.peek(at) != nullptr; ++at) {
    const LineShape& line = *lines.peek(at);
    const bool parts_bands = line.kind == LineShape::Kind::kEmpty && rows.size() < kSide && rows.size() % kBand == 0;
    if (line.kind == LineShape::Kind::kBorder || parts_bands) continue;
    std::vector<std::string> cells = cells_across(line);
    if (cells.size() != width) break;
    rows.push_back({at, std::move(cells)});
  }
  // A border alone may have the width of such rows. Of rows too few or too many, one is lost or holds labels.
  if (rows.empty() || rows.size() % kSide != 0) return;

  rows.resize(kSide);
  std::vector<LineShape> stacked;
  for (std::size_t left = 0; left < width; left += kSide) {
    for (const SharedRow& row : rows) {
      const auto first = row.cells.begin() + static_cast<std::ptrdiff_t>(left);
      const std::string text = fmt::to_string(fmt::join(first, first + kSide, " "));
      stacked.push_back(shape_of(text, lines.peek(row.at)->number, lines.alphabet()));
    }
    stacked.push_back({LineShape::Kind::kEmpty, stacked.back().number});
  }
  lines.drop(rows.back().at + 1);
  lines.put_back(std::move(stacked));
}

}  // namespace kempe
