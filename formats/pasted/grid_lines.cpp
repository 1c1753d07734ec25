#include "kempe/formats/pasted/grid_lines.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/grid_rows.hpp"
#include "kempe/formats/pasted/regions.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

bool fits_size(const std::string& symbols, int size) {
  return std::ranges::all_of(symbols, [&](char c) { return is_blank_symbol(c, size) || digit_of(c) < size; });
}

// A row of a large grid has no letter twice.
bool is_small_lettered(const std::string& symbols, int size) {
  const auto is_cell = [&](char c) { return is_blank_symbol(c, size) || (digit_of(c) >= 9 && digit_of(c) < 9 + size); };
  const auto repeats = [&](char c) { return !is_blank_symbol(c, size) && std::ranges::count(symbols, c) > 1; };
  return std::ranges::all_of(symbols, is_cell) && std::ranges::any_of(symbols, repeats);
}

// Prose of just the right length is a row with a slip in it.
bool may_be_row(const LineShape& line, std::size_t size) {
  if (line.kind == LineShape::Kind::kLibrary || line.kind == LineShape::Kind::kEmbedded || !line.regions.empty())
    return false;
  const std::size_t length = row_length(line, size);
  if (line.kind != LineShape::Kind::kProse) return length <= kMaxSize;
  return length == size || std::cmp_equal(std::ranges::count_if(line.symbols, std::not_fn(continues_character)), size);
}

}  // namespace

// A short line is a row if others like it follow. Sixteen cells may be a row or a whole 4x4 puzzle, and 25 likewise:
// they are rows if a digit needs the larger grid.
bool starts_grid(LineQueue& lines, std::optional<int> known_size) {
  const LineShape& first = *lines.peek(0);
  const std::size_t size = row_length(first, known_size);
  if (!first.regions.empty() || size < kMinSize || size > kMaxSize) return false;
  const std::optional<int> small = exact_root(size);
  const bool may_be_whole = small && *small >= kMinSize;
  if (may_be_whole && known_size) return known_size != small;

  const bool is_blank = is_empty_spreadsheet_row(first);
  std::size_t rows = 0;
  int large_rows = 0;
  bool has_blank_row = false;
  for (std::size_t i = 0; i < 3 * size && lines.peek(i) != nullptr; ++i) {
    const LineShape& line = *lines.peek(i);
    if (line.kind == LineShape::Kind::kEmpty && is_blank) break;
    if (line.kind == LineShape::Kind::kEmpty || line.kind == LineShape::Kind::kBorder) continue;
    if (!may_be_row(line, size) || (line.kind == LineShape::Kind::kProse && is_blank)) break;
    if (is_blank && row_length(line, size) != size) break;
    if (rows < size && may_be_whole && !fits_size(line.symbols, *small) && !is_small_lettered(line.symbols, *small))
      ++large_rows;
    has_blank_row |= fits_size(line.symbols, 0);
    ++rows;
  }
  // A blank line above a full grid is its frame.
  if (is_blank) return rows == size;
  // One large digit is more likely a typo in a list, unless the list would hold an empty puzzle.
  return rows > 1 && (!may_be_whole || large_rows > (has_blank_row ? 0 : 1));
}

std::size_t grid_size(LineQueue& lines) {
  const auto length_at = [&](std::size_t i) {
    const LineShape* line = lines.peek(i);
    return line != nullptr && (i == 0 || line->kind == LineShape::Kind::kCells) ? row_length(*line, std::nullopt) : 0;
  };
  // If the next two rows agree on another length, the first one is at fault.
  const bool agree = length_at(1) == length_at(2) && length_at(1) >= kMinSize && length_at(1) <= kMaxSize;
  return length_at(agree ? 1 : 0);
}

std::vector<LineShape> take_rows(LineQueue& lines, std::size_t size) {
  std::vector<LineShape> rows;
  // Empty lines may part the bands of a grid, which are all as high. Any other one ends it.
  std::size_t band = 0;
  bool follows_border = false;
  for (int gap = 0; rows.size() < size && lines.peek(0) != nullptr && gap < 2; lines.drop()) {
    const LineShape& line = *lines.peek(0);
    gap = line.kind == LineShape::Kind::kEmpty ? gap + 1 : 0;
    if (line.kind == LineShape::Kind::kEmpty) {
      if (band == 0) band = rows.size();
      if (band > 0 && (size % band != 0 || rows.size() % band != 0)) break;
      continue;
    }
    const bool is_border = line.kind == LineShape::Kind::kBorder;
    // Where one frame ends and the next begins, a grid that lost a row must not take one of its neighbour's.
    if (std::exchange(follows_border, is_border) && is_border && rows.size() + 1 == size) break;
    if (is_border) continue;
    if (!may_be_row(line, size)) break;
    rows.push_back(line);
  }
  return rows;
}

void take_surplus(LineQueue& lines, std::size_t size, std::vector<LineShape>& rows) {
  std::size_t more = 0;
  while (rows.size() == size && more < size && lines.peek(more) != nullptr &&
         lines.peek(more)->kind == LineShape::Kind::kCells && !is_empty_spreadsheet_row(*lines.peek(more)) &&
         row_length(*lines.peek(more), size) == size) {
    ++more;
  }
  for (; more > 0 && more < size; --more, lines.drop()) rows.push_back(*lines.peek(0));
}

std::string take_regions_below(LineQueue& lines, std::size_t cells, LaterLines later) {
  const auto peek = [&](std::size_t at) {
    return later == LaterLines::kAwaited ? lines.peek(at) : lines.peek_arrived(at);
  };
  const auto size = static_cast<std::size_t>(std::clamp<long>(std::lround(std::sqrt(cells)), kMinSize, kMaxSize));
  std::string labels;
  bool has_title = false;
  std::size_t at = 0;
  for (; labels.size() < size * size && at < 3 * size && peek(at) != nullptr; ++at) {
    const LineShape& line = *peek(at);
    if (line.kind == LineShape::Kind::kEmpty || line.kind == LineShape::Kind::kBorder) continue;
    // The length of a library line or of marks tells little. But a row of large regions may look like small ones.
    if (labels.empty() && line.symbols.size() != size && looks_like_regions(line.symbols) &&
        (line.symbols.size() > kMaxSize || cells <= kMaxSize)) {
      labels = line.symbols;
      lines.drop(at + 1);
      return labels;
    }
    if (line.symbols.size() == size) {
      labels += line.symbols;
    } else if (line.kind != LineShape::Kind::kProse || !labels.empty() || std::exchange(has_title, true)) {
      break;
    }
  }
  if (labels.size() != size * size || !looks_like_regions(labels)) return {};
  lines.drop(at);
  return labels;
}

}  // namespace kempe
