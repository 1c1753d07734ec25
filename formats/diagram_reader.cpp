#include "kempe/formats/diagram_reader.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>
#include <utility>

#include <fmt/core.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/pasted/diagram_layout.hpp"
#include "kempe/formats/pasted/labels.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

using Rows = std::vector<DiagramRow>;
using Stretch = DiagramRow::Stretch;

constexpr std::size_t kLongestDiagramLine = 1 << 20;
constexpr std::size_t kMostWords = 4'000'000;
constexpr int kUsualSize = 9;

// Whether each character is a cell, as in `1..2.....`. A word of dots alone could be one wide blank.
bool is_compact(const DiagramRow& row) {
  const Stretch words = row.words();
  std::size_t symbols = 0;
  for (const DiagramWord& word : words) symbols += word.text.size();
  const auto is_run = [&](const DiagramWord& word) {
    if (word.is_blank()) return words.size() == 1 && symbols > 3;
    return word.text.size() > 2 && word.text.find_first_of(".0-_") != std::string::npos;
  };
  return !row.from_spreadsheet && symbols <= kMaxSize && std::ranges::any_of(words, is_run);
}

void cut_words(DiagramRow& row, std::size_t length) {
  for (Stretch& stretch : row.stretches) {
    Stretch cut;
    for (const DiagramWord& word : stretch) {
      for (std::size_t at = 0; at < word.text.size(); at += length) {
        cut.push_back({word.text.substr(at, length), word.offset + at});
      }
    }
    stretch = std::move(cut);
  }
}

// The rows of a line that holds a whole grid: a word or a character for each cell, or a character for each candidate.
Rows unfolded(DiagramRow line, int size) {
  const auto side = static_cast<std::size_t>(size);
  if (const Stretch words = line.words(); words.size() == 1) {
    const std::size_t length = words.front().text.size();
    cut_words(line, length == side * side * side ? side : 1);
  }
  Stretch words = line.words();
  const std::optional<int> root = exact_root(words.size());
  if (!root || (*root != size && words.size() <= kMaxSize)) return {};
  Rows rows;
  for (auto first = words.begin(); first != words.end(); first += *root) {
    rows.push_back({DiagramRow::Kind::kCells, line.line, {Stretch(first, first + *root)}});
  }
  return rows;
}

// From 1, or from 0 as data frames do. The corner of a sheet is blank.
bool numbers_the_columns(const DiagramRow& row, int size) {
  std::string line;
  for (const DiagramWord& word : row.words()) line += (word.text == "." && row.from_spreadsheet ? "" : word.text) + ' ';
  return column_labels(line) == static_cast<std::size_t>(size);
}

// Drops the number or letter before each row of a whole grid.
void drop_row_labels(Rows& rows, int size) {
  const Stretch& top = rows.front().stretches.front();
  const int base = !top.empty() && top.front().text == "0" && rows.size() > 1 ? 0 : 1;
  for (int i = 0; i < std::ssize(rows); ++i) {
    const Stretch& first = rows[i].stretches.front();
    if (first.empty() || std::ssize(rows[i].words()) != size + 1) return;
    if (parse_int(first.front().text) != i + base && digit_of(first.front().text.front()) < kUsualSize) return;
  }
  for (DiagramRow& row : rows) row.stretches.front().erase(row.stretches.front().begin());
}

void drop_spare_fields(DiagramRow& row, int size) {
  Stretch& fields = row.stretches.front();
  while (row.from_spreadsheet && std::ssize(fields) > size && fields.back().is_blank()) fields.pop_back();
}

// General patterns are drawn with letters for the digits. They are named 1, 2, 3 in the order of the alphabet.
void name_letters(std::vector<std::string>& words, int size) {
  std::set<char> letters;
  for (const std::string& word : words) letters.insert(word.begin(), word.end());
  const auto is_letter = [](char symbol) { return std::islower(static_cast<unsigned char>(symbol)) != 0; };
  if (size > kUsualSize || std::ssize(letters) > size || !std::ranges::all_of(letters, is_letter)) return;
  for (std::string& word : words) {
    for (char& symbol : word)
      symbol = symbol_of(static_cast<Digit>(std::distance(letters.begin(), letters.find(symbol))));
  }
}

DigitSet marks_of(const std::string& word, const Geometry& geometry, Cell cell) {
  DigitSet marks;
  for (const char symbol : word) {
    if (symbol == '.' || (symbol == '0' && std::ssize(word) == geometry.size())) continue;  // a gap among the marks
    if (symbol == '+') {
      throw InputError(
          fmt::format("{} is '{}'; write out the marks that + stands for", cell_name(geometry, cell), excerpt(word)));
    }
    const std::optional<Digit> digit = digit_of(symbol);
    if (!digit || *digit >= geometry.size() || marks.contains(*digit)) {
      throw InputError(fmt::format("{} is '{}', expected different marks from 1 to {} or a blank",
                                   cell_name(geometry, cell), excerpt(word), symbol_of(geometry.size() - 1)));
    }
    marks.insert(*digit);
  }
  return marks;
}

}  // namespace

DiagramReader::DiagramReader(std::istream& stream, GeometrySpec spec)
    : lines_(stream, kLongestDiagramLine), geometries_(std::move(spec)) {}

// The rows up to the next prose.
Rows DiagramReader::take_rows() {
  Rows rows;
  bool after_border = false;
  std::size_t words = 0;
  while (const std::optional<Line> line = has_failed_ ? std::nullopt : lines_.next()) {
    DiagramRow row = diagram_row(line->text, line->number);
    if (row.kind == DiagramRow::Kind::kProse && !rows.empty()) break;
    after_border = after_border || row.kind == DiagramRow::Kind::kBorder;
    if (row.kind != DiagramRow::Kind::kCells) continue;
    row.after_border = std::exchange(after_border, false);
    rows.push_back(std::move(row));
    words += rows.back().stretches.size() + rows.back().words().size();
    if (words > kMostWords) {
      has_failed_ = true;
      throw InputError(fmt::format("more than {} cells follow each other; part the diagrams with a title", kMostWords));
    }
  }
  return rows;
}

// A diagram may show part of a grid, so only a whole one that is larger than usual tells its own size.
int DiagramReader::size_for(const Rows& rows) const {
  const auto width = static_cast<int>(rows.front().words().size());
  const bool is_whole = width > kUsualSize + 1 && std::ssize(rows) % width == 0;
  return geometries_.spec().size().value_or(is_whole ? width : kUsualSize);
}

void DiagramReader::read_ahead() {
  Rows rows = take_rows();
  if (rows.empty()) return;
  const int size = size_for(rows);
  if (!unfolded(rows.front(), size).empty()) {
    for (const DiagramRow& line : rows) {
      Rows grid = unfolded(line, size);
      ahead_.push_back(grid.empty() ? Rows{line} : std::move(grid));
    }
    return;
  }
  if (std::ranges::any_of(rows, is_compact)) {
    for (DiagramRow& row : rows) cut_words(row, 1);
  }
  if (rows.size() > 1 && numbers_the_columns(rows.front(), size) && std::ssize(rows) % size != 0)
    rows.erase(rows.begin());
  drop_row_labels(rows, size);
  for (DiagramRow& row : rows) drop_spare_fields(row, size);
  const std::ptrdiff_t height = std::ssize(rows) % size == 0 ? size : std::ssize(rows);
  for (auto first = rows.begin(); first != rows.end(); first += height) ahead_.emplace_back(first, first + height);
}

Diagram DiagramReader::read_diagram(const Rows& rows) {
  Diagram diagram = Diagram::blank(geometries_.of_size(size_for(rows)));
  const Geometry& geometry = *diagram.geometry;
  std::vector<std::string> words = lay_out(rows, geometry);
  name_letters(words, geometry.size());
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) diagram.marks[cell] = marks_of(words[cell], geometry, cell);
  if (diagram.cells().empty()) throw InputError("the diagram has no marks");
  return diagram;
}

std::optional<DiagramEntry> DiagramReader::next() {
  const bool is_first = !std::exchange(gave_entry_, true);
  DiagramEntry entry;
  try {
    if (ahead_.empty()) read_ahead();
    if (ahead_.empty() && !is_first) return std::nullopt;
    if (ahead_.empty()) throw InputError("no diagram found; write the marks of each cell, and . for a blank");
    const Rows rows = std::move(ahead_.front());
    ahead_.pop_front();
    entry.line = rows.front().line;
    entry.diagram = read_diagram(rows);
  } catch (const InputError& error) {
    if (entry.line == 0) entry.line = std::max(1L, lines_.line_number());
    entry.error = error.what();
  }
  return entry;
}

Diagram read_diagram(std::string_view text, const GeometrySpec& spec) {
  std::istringstream stream{std::string(text)};
  const DiagramEntry entry = DiagramReader(stream, spec).next().value();
  if (!entry.diagram) throw InputError(entry.error);
  return *entry.diagram;
}

}  // namespace kempe
