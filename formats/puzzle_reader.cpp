#include "kempe/formats/puzzle_reader.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/exact/library_line.hpp"
#include "kempe/formats/exact/region_labels.hpp"
#include "kempe/formats/exact/sdk.hpp"
#include "kempe/formats/exact/simple_sudoku.hpp"
#include "kempe/formats/pasted/grid_dashes.hpp"
#include "kempe/formats/pasted/grid_doubts.hpp"
#include "kempe/formats/pasted/grid_labels.hpp"
#include "kempe/formats/pasted/grid_lines.hpp"
#include "kempe/formats/pasted/grid_margins.hpp"
#include "kempe/formats/pasted/grid_rows.hpp"
#include "kempe/formats/pasted/grid_spaces.hpp"
#include "kempe/formats/pasted/line_fields.hpp"
#include "kempe/formats/pasted/marks_or_cells.hpp"
#include "kempe/formats/pasted/plain_line.hpp"
#include "kempe/formats/pasted/regions.hpp"
#include "kempe/formats/pasted/rule_lines.hpp"
#include "kempe/formats/pasted/saved_rows.hpp"
#include "kempe/formats/pasted/side_by_side.hpp"
#include "kempe/formats/pasted/titles.hpp"
#include "kempe/formats/pasted/unread_grids.hpp"
#include "kempe/formats/pasted/wrapped_line.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

// Regions that no puzzle took would pass for one without a solution.
Position unless_regions(Position position) {
  if (!position.geometry().is_plain()) return position;
  std::string labels = cells_line(position.givens());
  std::ranges::replace(labels, '.', '0');
  if (!looks_like_regions(labels)) return position;
  throw InputError(kStrayRegions);
}

// Whether a one-line puzzle comes next, without its solution below it.
bool has_lone_puzzle(LineQueue& lines) {
  const LineShape* const puzzle = lines.peek(0);
  if (puzzle == nullptr || puzzle->kind != LineShape::Kind::kCells) return false;
  const LineShape* const next = lines.peek(1);
  return next == nullptr || next->symbols.find('.') != std::string::npos || !fills_in(next->symbols, puzzle->symbols);
}

// As in `puzzle: 3....`, where more keys may follow.
bool starts_with_key(std::string_view line) {
  const std::size_t sign = line.substr(0, kSmallestPuzzle).find_first_of(":=");
  return sign != std::string_view::npos && sign > 0;
}

void refuse_entry(PuzzleEntry& entry, const std::string& fault) {
  if (entry.position) entry = {entry.line, std::nullopt, fault};
}

}  // namespace

PuzzleReader::PuzzleReader(std::istream& stream, GeometrySpec spec, Alphabet alphabet)
    : lines_(stream, std::move(alphabet), spec.has_outline() ? spec.build(spec.size().value()) : nullptr),
      geometries_(std::move(spec)) {}

std::optional<int> PuzzleReader::known_size() const {
  return geometries_.spec().size() ? geometries_.spec().size() : lines_.alphabet().size();
}

// Prose is a title or a header. Right below a one-line puzzle, or as a row of a table, it can only be a broken puzzle.
bool PuzzleReader::is_passed_over(const LineShape& line) {
  if (is_qqwing_remark(line.text)) return true;
  if (line.is_garbled || (is_ss_move(line.text) && !heads_grid(lines_, 0))) return false;
  has_sections_ |= sdk_section(line.text) == SdkSection::kPuzzle;
  if (is_heading(line.text)) return true;
  const std::optional<PuzzleTable>& table = lines_.table();
  return !(table && table->has_row(line.text)) && (!in_list_ || is_statement(line.text));
}

bool PuzzleReader::takes_as_header(const LineShape& line) {
  const std::optional<PuzzleTable> table =
      line.row.empty() || line.is_garbled ? std::nullopt : PuzzleTable::under(line.text);
  if (table) lines_.set_table(*table);
  return table.has_value();
}

bool PuzzleReader::skip_to_puzzle() {
  for (; lines_.peek(0) != nullptr; lines_.drop()) {
    if (takes_as_header(*lines_.peek(0))) {
      in_list_ = false;
      continue;
    }
    restore_spaced_blanks(lines_);
    settle_dashes(lines_, known_size());
    if (known_size().value_or(9) == 9) stack_side_by_side(lines_);
    refuse_unread_grid(lines_);
    LineShape& line = *lines_.peek(0);
    if (const std::optional<PuzzleTable>& table = lines_.table()) table->narrow(line);
    if (!line.row.empty() && line.kind != LineShape::Kind::kEmpty && line.kind != LineShape::Kind::kBorder) {
      restore_trimmed_fields(lines_, known_size());
      drop_labels(lines_);
      drop_spare_fields(lines_, known_size());
    }
    if (line.kind == LineShape::Kind::kLibrary || line.kind == LineShape::Kind::kEmbedded) return true;
    if (line.kind == LineShape::Kind::kProse && !is_passed_over(line)) return true;
    if (line.kind == LineShape::Kind::kCells && !is_empty_spreadsheet_row(line) &&
        (in_list_ || !is_title_of_symbols(lines_)))
      return true;
    if (line.kind == LineShape::Kind::kProse) title_line_ = line.number;
    const bool is_blank_row = line.kind == LineShape::Kind::kCells && is_empty_spreadsheet_row(line);
    if (is_blank_row && !in_list_ && starts_grid(lines_, known_size())) return true;
    in_list_ = false;
  }
  return false;
}

std::optional<std::string_view> PuzzleReader::next_plain_line() {
  if (!plain_geometry_ || !lines_.is_empty()) return std::nullopt;
  while (const std::optional<std::string_view> line = lines_.source().next_if(kPlainCells, is_plain_line)) {
    if (!solutions_.is_solution(*line, *plain_geometry_)) return line;
  }
  return std::nullopt;
}

std::optional<std::string_view> PuzzleReader::next_plain_cells() {
  const std::optional<std::string_view> line = next_plain_line();
  return line ? std::optional(line->substr(0, kPlainCells)) : std::nullopt;
}

std::optional<PuzzleEntry> PuzzleReader::next() {
  given_line_ = next_plain_line().value_or("");
  if (!given_line_.empty()) {
    const std::string_view cells = std::string_view(given_line_).substr(0, kPlainCells);
    return PuzzleEntry{lines_.source().line_number(), Position(plain_geometry_, read_plain_cells(cells)), {}};
  }
  for (;;) {
    const bool is_first = !gave_entry_;
    std::string fault = ready_.empty() ? take_fault_above(lines_) : "";
    std::optional<PuzzleEntry> entry = next_entry();
    if (!entry) return entry;
    // A grid and a first line have had a look at the line below anyway.
    const bool looks_below = starts_with_key(given_line_) || ((is_first || given_line_.empty()) && !lines_.is_empty());
    if (is_rule_line(given_line_, entry->error)) fault = entry->error;
    if (fault.empty() && entry->position && looks_below) fault = fault_below(lines_);
    if (!fault.empty()) {
      refuse_entry(*entry, fault);
      for (PuzzleEntry& other : ready_) refuse_entry(other, fault);
      hand_down_fault(lines_, std::move(fault));
    }
    // A document or a table says itself which grids are puzzles.
    if (!entry->position || lines_.table()) solutions_.forget();
    // QQWing's lines start at the top, and its second puzzle has a solution too.
    const bool is_line = !given_line_.empty();
    if (!entry->position || (is_first && is_line && entry->line > 1)) return entry;
    const Position& position = *entry->position;
    if (!solutions_.is_solution(is_line ? given_line_ : cells_line(position.givens()), position.geometry()) ||
        (entry->line == 2 && has_lone_puzzle(lines_)))
      return entry;
  }
}

std::optional<PuzzleEntry> PuzzleReader::next_entry() {
  given_line_.clear();
  plain_geometry_ = nullptr;
  const bool was_first = !std::exchange(gave_entry_, true);
  if (ready_.empty() && !skip_to_puzzle()) {
    return was_first ? std::optional(PuzzleEntry{1, std::nullopt, "no puzzle found"}) : std::nullopt;
  }
  if (ready_.empty()) {
    PuzzleEntry entry{lines_.peek(0)->number, std::nullopt, {}};
    try {
      if (lines_.peek(0)->kind != LineShape::Kind::kEmbedded) entry.position = unless_regions(read_puzzle());
      if (entry.position) return entry;
      read_embedded();
    } catch (const InputError& error) {
      entry.error = error.what();
      return entry;
    }
  }
  solutions_.forget();
  PuzzleEntry entry = std::move(ready_.front());
  ready_.pop_front();
  return entry;
}

// Makes at least one entry ready, or throws.
void PuzzleReader::read_embedded() {
  constexpr int kDeepest = 2;
  const LineShape line = std::move(*lines_.peek(0));
  lines_.drop();
  in_list_ = false;
  given_line_ = line.given;
  if (!line.error.empty()) throw InputError(line.error);
  if (line.is_exact) {
    Geometries own(spec_for(line.geometry, line.regions, geometries_.spec()));
    ready_.push_back({line.number, read_library_line(line.text, own), {}, {}, line.warning});
    return;
  }
  if (nesting_ == kDeepest) throw InputError(fmt::format("'{}' is not a puzzle", excerpt(line.text)));
  const GeometrySpec spec = spec_for(line.geometry, line.regions, geometries_.spec());
  if (line.text.empty() && !line.geometry.empty()) {  // only a geometry and constraints
    ready_.push_back({line.number, empty_grid(spec, lines_.alphabet())});
    return;
  }
  std::istringstream stream(line.text);
  PuzzleReader inner(stream, spec, lines_.alphabet());
  const bool shares_geometries = inner.geometries_.spec().name() == geometries_.spec().name();
  if (shares_geometries) inner.geometries_ = geometries_;
  inner.nesting_ = nesting_ + 1;
  inner.in_list_ = line.text.find('\n') == std::string::npos;
  while (std::optional<PuzzleEntry> entry = inner.next()) {
    ready_.push_back(
        {line.number, std::move(entry->position), std::move(entry->error), line.alphabet, std::move(entry->warning)});
  }
  if (shares_geometries) geometries_ = inner.geometries_;
  if (ready_.size() > 1) given_line_.clear();
}

Position PuzzleReader::read_puzzle() {
  if (const LineShape::Kind kind = lines_.peek(0)->kind;
      kind != LineShape::Kind::kLibrary && kind != LineShape::Kind::kProse) {
    if (starts_grid(lines_, known_size())) return read_rows();
  }
  const bool is_wrapped = join_wrapped_line(lines_, widest_line_);
  LineShape line = std::move(*lines_.peek(0));
  lines_.drop();
  in_list_ = true;
  if (!is_wrapped) given_line_ = std::move(line.given);
  if (!is_wrapped && line.kind == LineShape::Kind::kCells) widest_line_ = std::max(widest_line_, line.symbols.size());
  if (line.kind == LineShape::Kind::kProse) {
    // A row that lost its label is not the line as it came.
    throw InputError(fmt::format("'{}' is not a puzzle", excerpt(trim(given_line_.empty() ? line.text : given_line_))));
  }
  if (line.regions.empty()) line.regions = take_region_line(line.symbols.size());
  if (line.regions.empty() && line.geometry.empty()) return read_one_line(line, geometries_);
  Geometries own(spec_for(line.geometry, line.regions, geometries_.spec()));
  return read_one_line(line, own);
}

// Only a list that has had regions on a line of their own waits for the next line. Any other answers at once.
std::string PuzzleReader::take_region_line(std::size_t cells) {
  const bool is_first = std::exchange(is_first_line_, false);
  if (!is_first && !has_region_lines_) return {};
  std::string labels = take_regions_below(lines_, cells, is_first ? LaterLines::kOnlyIfArrived : LaterLines::kAwaited);
  has_region_lines_ |= !labels.empty();
  return labels;
}

Position PuzzleReader::read_rows() {
  in_list_ = false;
  const bool has_sections = std::exchange(has_sections_, false);
  const std::size_t size = known_size().value_or(grid_size(lines_));
  std::vector<LineShape> rows = take_rows(lines_, size);
  std::string regions = take_regions_below(lines_, size * size, LaterLines::kAwaited);
  take_surplus(lines_, size, rows, sound_until_);
  const std::vector<LineShape> state = has_sections ? take_sdk_state(lines_, size) : std::vector<LineShape>();
  if (regions.empty() && has_sections) regions = take_regions_below(lines_, size * size, LaterLines::kAwaited);
  const std::vector<std::string> moves = take_ss_moves(lines_);
  if (rows.size() + 1 == size && title_line_ == rows.front().number - 1) {
    throw InputError(
        fmt::format("{}; line {} does not read as a row", row_count_fault(rows.size(), size), *title_line_));
  }
  std::optional<Geometries> own;
  if (!regions.empty()) own.emplace(with_regions(geometries_.spec(), regions));
  const auto read = [&](const std::vector<LineShape>& lines) {
    return read_grid(lines, static_cast<int>(size), own ? *own : geometries_, lines_.alphabet());
  };
  Position position = read(rows);
  refuse_damaged_grid(rows, position);
  if (!state.empty()) apply_sdk_state(position, read(state));
  if (moves.empty()) take_grids_below(lines_, position);
  apply_ss_moves(position, moves);
  return position;
}

Position PuzzleReader::read_one_line(const LineShape& line, Geometries& geometries) {
  if (line.kind == LineShape::Kind::kLibrary) return read_library_line(line.text, geometries);
  const Alphabet& alphabet = lines_.alphabet();
  const std::string& symbols = line.symbols;
  if (const auto sign = foreign_sign(symbols)) throw InputError(sign_fault("the line", *sign));
  // Numbers or marks, unless they are the rows of a grid on one line.
  const int side = exact_root(line.words.size()).value_or(0);
  if (line.words.size() < symbols.size() && side >= 9) {
    return read_words(line.words, geometries.of_size(side), alphabet);
  }
  if (const auto marks = read_if_marks(symbols, geometries, alphabet)) return *marks;
  if (symbols.find('+') != std::string::npos) return read_library_line(":::" + symbols, geometries);
  const GeometryPtr& geometry = geometries.with_cells(symbols.size());
  const bool is_plain = geometry->size() == 9 && line.regions.empty() && !has_region_lines_ && !alphabet.size() &&
                        !lines_.has_side_columns();
  if (is_plain && widest_line_ >= kPlainCells && lines_.is_empty()) plain_geometry_ = geometry;
  return {geometry, read_symbols(alphabet.to_standard(symbols, geometry->size()), geometry->size())};
}

PuzzleEntry read_entry(std::string_view text, const GeometrySpec& spec, const Alphabet& alphabet) {
  std::istringstream stream{std::string(text)};
  PuzzleReader reader(stream, spec, alphabet);
  PuzzleEntry entry = reader.next().value();
  if (!entry.position) throw InputError(entry.error);
  if (reader.next()) throw InputError("more than one puzzle, expected one");
  return entry;
}

Position read_position(std::string_view text, const GeometrySpec& spec, const Alphabet& alphabet) {
  return read_entry(text, spec, alphabet).position.value();
}

Position empty_grid(const GeometrySpec& spec, const Alphabet& alphabet) {
  const GeometryPtr geometry = spec.build(spec.size().value_or(alphabet.size().value_or(9)));
  return {geometry, Filling(geometry->cell_count(), kBlank)};
}

}  // namespace kempe
