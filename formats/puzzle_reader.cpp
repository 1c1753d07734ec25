#include "kempe/formats/puzzle_reader.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include <fmt/core.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/grid_rows.hpp"
#include "kempe/formats/library_line.hpp"
#include "kempe/formats/plain_line.hpp"
#include "kempe/formats/symbols.hpp"

namespace kempe {
namespace {

using Kind = LineShape::Kind;

// Nine characters for each cell of a 9x9 grid, each a blank or the digit of its place.
std::optional<std::vector<DigitSet>> read_marks_line(const std::string& symbols) {
  if (symbols.size() != 729) return std::nullopt;
  std::vector<DigitSet> marks(81);
  for (int i = 0; i < 729; ++i) {
    if (is_blank_symbol(symbols[i], 9)) continue;
    if (digit_of(symbols[i]) != i % 9) return std::nullopt;
    marks[i / 9].insert(i % 9);
  }
  return marks;
}

bool fits_size(const std::string& symbols, int size) {
  return std::ranges::all_of(symbols, [&](char c) { return is_blank_symbol(c, size) || digit_of(c) < size; });
}

}  // namespace

PuzzleReader::PuzzleReader(std::istream& stream, GeometrySpec spec)
    : lines_(stream, kLongestLine), geometries_(std::move(spec)) {}

const LineShape* PuzzleReader::peek(std::size_t ahead) {
  try {
    while (ahead_.size() <= ahead) {
      const std::optional<Line> line = lines_.next();
      if (!line) return nullptr;
      const LineShape shape = shape_of(line->text, line->number);
      if (shape.puzzles.empty()) ahead_.push_back(shape);
      for (const std::string& puzzle : shape.puzzles) ahead_.push_back({shape.kind, shape.number, puzzle, puzzle});
    }
  } catch (const InputError& error) {
    unreadable_ = PuzzleEntry{lines_.line_number(), std::nullopt, error.what()};
    return nullptr;
  }
  return &ahead_[ahead];
}

void PuzzleReader::drop(std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) ahead_.pop_front();
}

// Prose is a title or a header, except right below a one-line puzzle, where it can only be a broken one.
bool PuzzleReader::skip_to_puzzle() {
  for (; peek(0) != nullptr; drop(1)) {
    const LineShape& line = *peek(0);
    if (line.kind == Kind::kLibrary || (line.kind == Kind::kProse && (in_list_ || line.is_garbled))) return true;
    if (line.kind == Kind::kCells && !is_empty_spreadsheet_row(line)) return true;
    if (line.kind == Kind::kCells || is_row_of_dashes(line)) {
      if (!in_list_ && starts_grid()) return true;
    }
    in_list_ = false;
  }
  return false;
}

std::optional<std::string_view> PuzzleReader::next_plain_cells() {
  if (!plain_geometry_) return std::nullopt;
  const std::optional<std::string_view> line = lines_.next_if(kPlainCells, is_plain_line);
  return line ? std::optional(line->substr(0, kPlainCells)) : std::nullopt;
}

std::optional<PuzzleEntry> PuzzleReader::next() {
  if (const std::optional<std::string_view> cells = next_plain_cells()) {
    return PuzzleEntry{lines_.line_number(), Position(plain_geometry_, read_plain_cells(*cells)), {}};
  }
  plain_geometry_ = nullptr;
  const bool was_first = !std::exchange(gave_entry_, true);
  if (!skip_to_puzzle()) {
    if (unreadable_ || !was_first) return std::exchange(unreadable_, std::nullopt);
    return PuzzleEntry{1, std::nullopt, "no puzzle found"};
  }
  PuzzleEntry entry{peek(0)->number, std::nullopt, {}};
  try {
    entry.position = read_puzzle();
  } catch (const InputError& error) {
    entry.error = error.what();
  }
  return entry;
}

// A short line is a row if others like it follow. Sixteen cells may be a row or a whole 4x4 puzzle, and 25 likewise:
// they are rows if a digit needs the larger grid.
bool PuzzleReader::starts_grid() {
  const LineShape& first = *peek(0);
  const std::size_t size = row_length(first, geometries_.spec().size());
  if (size < kMinSize || size > kMaxSize) return false;
  const std::optional<int> small = exact_root(size);
  const bool may_be_whole = small && *small >= kMinSize;
  if (may_be_whole && geometries_.spec().size()) return geometries_.spec().size() != small;

  const bool is_blank = first.kind == Kind::kBorder || is_empty_spreadsheet_row(first);
  std::size_t rows = 0;
  int large_rows = 0;
  bool has_blank_row = false;
  for (std::size_t i = 0; i < 3 * size && peek(i) != nullptr; ++i) {
    const LineShape& line = *peek(i);
    if (line.kind == Kind::kEmpty && is_blank) break;
    if (line.kind == Kind::kEmpty || (line.kind == Kind::kBorder && !is_row_of_dashes(line))) continue;
    if (line.kind == Kind::kProse || line.kind == Kind::kLibrary || row_length(line, size) > kMaxSize) break;
    if (is_blank && row_length(line, size) != size) break;
    if (rows < size && may_be_whole && !fits_size(line.symbols, *small)) ++large_rows;
    has_blank_row |= fits_size(line.symbols, 0);
    ++rows;
  }
  // A blank line above a full grid is its frame.
  if (is_blank) return rows == size;
  // One large digit is more likely a typo in a list, unless the list would hold an empty puzzle.
  return rows > 1 && (!may_be_whole || large_rows > (has_blank_row ? 0 : 1));
}

std::vector<LineShape> PuzzleReader::take_rows(std::size_t size) {
  std::vector<LineShape> rows;
  bool dashes_are_blanks = false;
  for (std::size_t i = 0; i < size && peek(i) != nullptr; ++i) {
    dashes_are_blanks |= peek(i)->kind == Kind::kCells && peek(i)->symbols.find('-') != std::string::npos;
  }
  // Empty lines may part the bands of a grid, which are all as high. Any other one ends it.
  std::size_t band = 0;
  for (int gap = 0; rows.size() < size && peek(0) != nullptr && gap < 2; drop(1)) {
    const LineShape& line = *peek(0);
    gap = line.kind == Kind::kEmpty ? gap + 1 : 0;
    if (line.kind == Kind::kEmpty) {
      if (band == 0) band = rows.size();
      if (band > 0 && (size % band != 0 || rows.size() % band != 0)) break;
      continue;
    }
    if (line.kind == Kind::kBorder && !(dashes_are_blanks && line.symbols.size() == size)) continue;
    if (line.kind == Kind::kLibrary || row_length(line, size) > kMaxSize) break;
    if (line.kind == Kind::kProse && line.symbols.size() != size) break;
    rows.push_back(line);
  }
  // Rows that go straight on, but are too few for another grid, put this one in doubt.
  std::size_t more = 0;
  while (rows.size() == size && more < size && peek(more) != nullptr && peek(more)->kind == Kind::kCells &&
         !is_empty_spreadsheet_row(*peek(more)) && row_length(*peek(more), size) == size) {
    ++more;
  }
  for (; more > 0 && more < size; --more, drop(1)) rows.push_back(*peek(0));
  return rows;
}

Position PuzzleReader::read_puzzle() {
  const LineShape line = *peek(0);
  if (line.kind != Kind::kLibrary && line.kind != Kind::kProse && starts_grid()) {
    in_list_ = false;
    std::size_t size = row_length(line, geometries_.spec().size());
    // If the next two rows agree on another length, the first one is at fault.
    const auto length_at = [&](std::size_t i) {
      return peek(i) != nullptr && peek(i)->kind == Kind::kCells ? row_length(*peek(i), std::nullopt) : 0;
    };
    if (length_at(1) == length_at(2) && length_at(1) >= kMinSize && length_at(1) <= kMaxSize) size = length_at(1);
    size = geometries_.spec().size().value_or(size);
    return read_grid(take_rows(size), static_cast<int>(size), geometries_);
  }
  drop(1);
  in_list_ = true;
  if (line.kind == Kind::kProse) throw InputError(fmt::format("'{}' is not a puzzle", excerpt(line.text)));
  if (line.kind == Kind::kLibrary) return read_library_line(line.text, geometries_);
  if (const std::optional<int> size = exact_root(line.words.size());
      size > 9 && line.words.size() < line.symbols.size()) {
    return read_words(line.words, *size, geometries_);
  }
  return read_one_line(line.symbols);
}

Position PuzzleReader::read_one_line(const std::string& symbols) {
  if (geometries_.spec().size().value_or(9) == 9) {
    if (const auto marks = read_marks_line(symbols)) return Position::from_marks(geometries_.of_size(9), *marks);
  }
  if (symbols.find('+') != std::string::npos) return read_library_line(":::" + symbols, geometries_);
  const GeometryPtr& geometry = geometries_.with_cells(symbols.size());
  if (geometry->size() == 9 && ahead_.empty()) plain_geometry_ = geometry;
  return {geometry, read_symbols(symbols, geometry->size())};
}

Position read_position(std::string_view text, const GeometrySpec& spec) {
  std::istringstream stream{std::string(text)};
  PuzzleReader reader(stream, spec);
  PuzzleEntry entry = reader.next().value();
  if (!entry.position) throw InputError(entry.error);
  if (reader.next()) throw InputError("more than one puzzle, expected one");
  return std::move(*entry.position);
}

}  // namespace kempe
