#include "kempe/formats/pasted/outline_lines.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/exact/library_line.hpp"
#include "kempe/formats/exact/marks_line.hpp"
#include "kempe/formats/pasted/grid_rows.hpp"
#include "kempe/formats/pasted/side_fields.hpp"
#include "kempe/formats/text/plain_text.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

using CellWords = std::vector<std::string>;

constexpr std::string_view kBetweenCells = " \t,;|!\"'[]";

// The ways to cut a text into cells: as words, as the fields of a spreadsheet, and as symbols.
std::vector<CellWords> cuttings_of(std::string_view text) {
  std::vector<CellWords> ways(3);
  for (const std::string_view word : tokens(text, kBetweenCells)) {
    ways[1].push_back(whole_figures(word).value_or(std::string(word)));
    for (const char symbol : word) ways[2].emplace_back(1, symbol);
  }
  const std::vector<std::string_view> fields = split(text, ",;\t");
  for (const std::string_view field : fields) {
    const std::vector<std::string_view> words = tokens(field, kBetweenCells);
    if (words.size() > 1 || fields.size() == 1) return {ways[1], ways[2]};
    ways[0].push_back(words.empty() ? "." : whole_figures(words[0]).value_or(std::string(words[0])));
  }
  return ways;
}

class OutlineReader {
 public:
  OutlineReader(const LinesAhead& lines, const GeometryPtr& geometry, const Alphabet& alphabet)
      : lines_(lines), geometry_(geometry), outline_(geometry->outline()), alphabet_(alphabet) {}

  std::size_t used() const { return used_; }

  // Nothing for a line that holds no cells.
  std::optional<Position> read() {
    const std::string text = line(0);
    if (const std::string fault = keyed_fault(trim(text)); !fault.empty()) throw InputError(fault);
    if (std::optional<Position> whole = one_line(text)) return whole;
    if (outline_.is_graph && names_vertices(text)) return vertices();
    if (!may_be_row(text)) return std::nullopt;
    const std::size_t symbols = cuttings_of(text).back().size();
    const bool is_row =
        !outline_.is_graph && (row_cells(text, 0) || std::cmp_less_equal(symbols, 2 * outline_.columns));
    if (is_row) return rows();
    if (std::optional<Position> whole = outline_.is_graph ? std::nullopt : wrapped_line()) return whole;
    throw InputError(fmt::format("{}, expected {}", count_of(static_cast<long>(symbols), "cell"), outline_.cell_count));
  }

 private:
  std::string line(std::size_t ahead) const { return plain_text(lines_(ahead)->text); }

  bool is_symbol(char symbol) const {
    return is_blank_symbol(symbol, geometry_->size()) || alphabet_.has(symbol) ||
           digit_of(symbol).value_or(kMaxSize) < std::max(geometry_->size(), 9);
  }
  bool are_symbols(std::string_view word) const {
    return std::ranges::all_of(word, [&](char symbol) { return is_symbol(symbol); });
  }
  // A few slips of the finger do not make a title of it.
  bool may_be_row(std::string_view text) const {
    const CellWords symbols = cuttings_of(text).back();
    const auto cells = std::ranges::count_if(symbols, [&](const std::string& word) { return are_symbols(word); });
    return !is_border(trim(text)) && 4 * cells > 3 * std::ssize(symbols);
  }

  // The words for the cells among these squares, if there is one for each cell, or one for each square up to the last
  // cell at least.
  std::optional<CellWords> fitted(const CellWords& words, std::span<const Cell> squares) const {
    if (std::ssize(words) == std::ssize(squares) - std::ranges::count(squares, kNoCell)) return words;
    CellWords cells;
    for (std::size_t at = 0; at < std::max(words.size(), squares.size()); ++at) {
      if (at < squares.size() && squares[at] != kNoCell) {
        if (at >= words.size()) return std::nullopt;
        cells.push_back(words[at]);
      } else if (at < words.size() && (at >= squares.size() || !is_gap(words[at]))) {
        return std::nullopt;
      }
    }
    return cells;
  }
  bool is_gap(const std::string& word) const { return word.size() == 1 && is_blank_symbol(word[0], geometry_->size()); }

  std::optional<CellWords> all_cells(const CellWords& words) const {
    if (!outline_.is_graph) return fitted(words, outline_.squares);
    return std::ssize(words) == outline_.cell_count ? std::optional(words) : std::nullopt;
  }

  std::optional<CellWords> row_cells(std::string_view text, int row) const {
    const auto squares = std::span(outline_.squares).subspan(std::size_t{1} * row * outline_.columns, outline_.columns);
    for (const CellWords& words : cuttings_of(text)) {
      if (std::optional<CellWords> cells = fitted(words, squares)) return cells;
    }
    return std::nullopt;
  }

  // Other fields may stand beside it, such as a name or the solution.
  std::optional<Position> one_line(std::string_view text) const {
    const std::size_t start = text.find(':');
    if (std::ranges::count(text, ':') >= 4 && text.find("://") == std::string_view::npos) {
      return read_library_line(text.substr(start), geometry_);
    }
    if (may_be_row(text)) {
      for (const CellWords& words : cuttings_of(text)) {
        if (std::optional<CellWords> cells = all_cells(words)) return position(std::move(*cells));
      }
    }
    for (const std::string_view field : tokens(text, kBetweenCells)) {
      const std::string cells = replaced(field.substr(0, field.find(':')), "+", "");
      if (!are_symbols(cells) || (names_vertices(text) && outline_.is_graph)) continue;
      if (cells.size() < field.size() && std::ssize(cells) == outline_.cell_count) {
        return read_library_line(fmt::format(":::{}", text.substr(field.data() - text.data())), geometry_);
      }
      if (std::optional<CellWords> words = all_cells(cuttings_of(field).back())) return position(std::move(*words));
      if (std::ssize(field) == outline_.cell_count * geometry_->size() && !misplaced_mark(field, geometry_->size())) {
        return read_marks_line(field, geometry_);
      }
    }
    return std::nullopt;
  }

  // Its pieces hold only cells, and are equally wide but for the last.
  std::optional<Position> wrapped_line() {
    std::string cells(trim(line(0)));
    const std::size_t width = cells.size();
    std::size_t count = 1;
    for (; std::ssize(cells) < outline_.cell_count && cells.size() == count * width && lines_(count) != nullptr;
         ++count) {
      cells += trim(line(count));
    }
    if (std::ssize(cells) != outline_.cell_count || cells.size() > count * width || !are_symbols(cells))
      return std::nullopt;
    used_ = count;
    return position(cuttings_of(cells).back());
  }

  // After a fault the other rows are still taken, so that they are not read as the next puzzle.
  Position rows() {
    const bool dashes_are_blanks = line(0).find('-') != std::string::npos;
    CellWords cells;
    std::string fault;
    int row = 0;
    for (std::size_t ahead = 0; row < outline_.rows; ++ahead) {
      const auto squares = outline_.squares.begin() + std::ptrdiff_t{1} * row * outline_.columns;
      const bool is_all_gaps = std::count(squares, squares + outline_.columns, kNoCell) == outline_.columns;
      if (lines_(ahead) == nullptr && !is_all_gaps) break;
      const std::string text = lines_(ahead) == nullptr ? "" : line(ahead);
      const std::optional<CellWords> own = row_cells(text, row);
      const bool is_rule = is_border(trim(text)) && !(dashes_are_blanks && own && text.find('+') == std::string::npos);
      if (is_rule || (!own && tokens(text, kBetweenCells).empty())) continue;
      if (!own && !may_be_row(text)) break;
      ++row;
      if (lines_(ahead) != nullptr) used_ = ahead + 1;
      if (own) cells.insert(cells.end(), own->begin(), own->end());
      if (own || !fault.empty()) continue;
      fault =
          fmt::format("row {} is '{}', expected {} cells, with spaces or blanks for any gaps", row, excerpt(trim(text)),
                      outline_.columns - std::count(squares, squares + outline_.columns, kNoCell));
    }
    if (!fault.empty()) throw InputError(fault);
    if (row < outline_.rows) throw InputError(fmt::format("{}, expected {}", count_of(row, "row"), outline_.rows));
    return position(std::move(cells));
  }

  static bool names_vertices(std::string_view text) {
    const std::string_view start = trim(text);
    const std::size_t sign = start.find('=');
    return (start.starts_with('v') || start.starts_with('V')) && sign != std::string_view::npos &&
           parse_int(start.substr(1, sign - 1));
  }

  // Up to the first line that names none. A vertex that is not named is blank.
  Position vertices() {
    std::string text = line(0);
    while (lines_(used_) != nullptr && names_vertices(line(used_))) text += ' ' + line(used_++);
    CellWords cells(outline_.cell_count);
    for (const std::string_view word : tokens(text, kBetweenCells)) {
      const std::vector<std::string_view> sides = split(word, "=");
      if (sides.size() != 2 || sides[1].empty()) {
        throw InputError(fmt::format("'{}' is not a vertex with its colours, such as v5=3", excerpt(word)));
      }
      std::string& own = cells[parse_cell(*geometry_, sides[0])];
      if (!own.empty()) throw InputError(fmt::format("{} is named twice", sides[0]));
      own = sides[1];
    }
    std::ranges::replace(cells, std::string(), std::string("."));
    return position(std::move(cells));
  }

  Position position(CellWords cells) const {
    const int size = geometry_->size();
    for (Cell cell = 0; cell < std::ssize(cells); ++cell) {
      if (are_symbols(cells[cell])) continue;
      throw InputError(sign_fault(cell_name(*geometry_, cell), cells[cell]));
    }
    const std::string symbols = fmt::to_string(fmt::join(cells, ""));
    if (symbols.size() > cells.size()) return read_words(std::move(cells), geometry_, alphabet_);
    // Unless the user names the digits they are 1-9A-Z, since gaps and blanks may have different signs.
    return {geometry_, read_symbols(alphabet_.size() ? alphabet_.to_standard(symbols, size) : symbols, *geometry_)};
  }

  const LinesAhead& lines_;
  const GeometryPtr& geometry_;
  const Outline& outline_;
  const Alphabet& alphabet_;
  std::size_t used_ = 1;
};

}  // namespace

Document read_outline_lines(const LinesAhead& lines, const GeometryPtr& geometry, const Alphabet& alphabet) {
  OutlineReader reader(lines, geometry, alphabet);
  Document document;
  const long number = lines(0)->number;
  try {
    if (const std::optional<Position> position = reader.read()) {
      document.puzzles.push_back({.line = number, .text = library_line(*position), .is_exact = true});
    }
  } catch (const InputError& error) {
    document.puzzles.push_back({.line = number, .error = error.what()});
  }
  document.lines = reader.used();
  return document;
}

}  // namespace kempe
