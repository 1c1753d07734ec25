#include "kempe/formats/pasted/grid_lines.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/grid_rows.hpp"
#include "kempe/formats/pasted/labels.hpp"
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

// How many rows of this size stand together from `at`.
std::size_t band_height(LineQueue& lines, std::size_t at, std::size_t size) {
  std::size_t height = 0;
  for (; height < size; ++height) {
    const LineShape* const line = lines.peek(at + height);
    if (line == nullptr || line->kind != LineShape::Kind::kCells || row_length(*line, size) != size) break;
  }
  return height;
}

// The other bands of a grid that ended too soon. They would be joined to the first of the next grid.
void take_other_bands(LineQueue& lines, std::size_t size, std::vector<LineShape>& rows) {
  std::vector<LineShape> all = rows;
  while (all.size() < size && lines.peek(0) != nullptr && lines.peek(0)->kind == LineShape::Kind::kEmpty) {
    const std::size_t height = band_height(lines, 1, size);
    if (height == 0 || all.size() + height > size + 1) break;
    for (std::size_t at = 1; at <= height; ++at) all.push_back(*lines.peek(at));
    lines.drop(height + 1);
  }
  if (all.size() != size) rows = std::move(all);  // uneven bands stay an error
}

// Counts the rows of grids that stand one on the other, in each way in which their lines can be taken.
class Stack {
 public:
  explicit Stack(std::size_t size) : size_(static_cast<int>(size)) {}

  bool may_be_whole() const { return heights_.contains(0); }
  // A repeated row is a likelier cause of one line too many than a border is.
  bool is_sound() const { return may_be_whole() && !(has_repeat_ && has_doubt_); }
  void add_row(std::string_view symbols) {
    has_repeat_ |=
        std::exchange(last_row_, symbols) == symbols && symbols.find_first_not_of("._0-*") != std::string_view::npos;
    grow();
  }
  // A line of dashes, or an empty row of a sheet, can be a border only between bands.
  void add_row_or_border() {
    const DigitSet before = heights_;
    has_doubt_ = true;
    grow();
    for (const int height : before) {
      if (height % squarest_divisor(size_) == 0) heights_.insert(height);
    }
  }

 private:
  void grow() {
    DigitSet next;
    for (const int height : heights_) next.insert((height + 1) % size_);
    heights_ = next;
  }

  int size_;
  DigitSet heights_ = DigitSet::of({0});  // of the last grid, if it is not whole
  std::string_view last_row_;
  bool has_repeat_ = false;
  bool has_doubt_ = false;
};

// Whether the line goes on with a stack of grids. Within a grid, a row with a slip does too.
bool continues_stack(const LineShape& line, std::size_t size, bool is_within, bool is_sheet) {
  if (!may_be_row(line, size) || line.kind == LineShape::Kind::kEmpty) return false;
  const std::size_t length = row_length(line, size);
  if (is_sheet && line.is_sheet_row && length > size) return true;  // with its margins
  if (is_within) return length + 2 >= size && length <= size + 2;
  return line.kind == LineShape::Kind::kCells && length == size && column_labels(line.row) == 0;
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
  std::size_t above = 0;  // the last empty line
  bool follows_border = false;
  for (int gap = 0; rows.size() < size && lines.peek(0) != nullptr && gap < 2; lines.drop()) {
    const LineShape& line = *lines.peek(0);
    gap = line.kind == LineShape::Kind::kEmpty ? gap + 1 : 0;
    if (line.kind == LineShape::Kind::kEmpty) {
      if (band == 0) band = rows.size();
      if (band > 0 && (size % band != 0 || rows.size() % band != 0 || (band == 1 && rows.size() > above + 1))) break;
      above = rows.size();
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

void take_surplus(LineQueue& lines, std::size_t size, std::vector<LineShape>& rows, long& sound_until) {
  constexpr std::size_t kTallestStack = 10'000;
  if (rows.size() != size) return take_other_bands(lines, size, rows);
  if (rows.back().number <= sound_until) return;
  std::vector<std::size_t> more;
  std::size_t plain_rows = 0;
  Stack stack(size);
  for (const LineShape& row : rows) stack.add_row(row.symbols);
  std::size_t at = 0;
  for (bool follows_border = false; at < kTallestStack && lines.peek(at) != nullptr; ++at) {
    const LineShape& line = *lines.peek(at);
    const bool is_cells = line.kind == LineShape::Kind::kCells;
    const bool is_dashes = is_line_of_dashes(line) && line.symbols.size() == size;
    const bool is_border = !is_dashes && (line.kind == LineShape::Kind::kBorder || is_line_of_dashes(line));
    if (std::exchange(follows_border, is_border) && is_border) break;
    if (is_border) continue;
    if (is_dashes || (is_cells && is_empty_spreadsheet_row(line))) {
      stack.add_row_or_border();
      if (is_dashes && is_cells) more.push_back(at);
    } else if (continues_stack(line, size, !stack.may_be_whole(), rows.front().is_sheet_row)) {
      stack.add_row(line.symbols);
      more.push_back(at);
      ++plain_rows;
    } else {
      break;
    }
  }
  if (more.empty()) return;
  if (at == kTallestStack || (plain_rows > 0 ? stack.is_sound() : more.size() >= size)) {
    sound_until = lines.peek(more.back())->number;
    return;
  }
  for (const std::size_t place : more) rows.push_back(*lines.peek(place));
  lines.drop(more.back() + 1);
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
