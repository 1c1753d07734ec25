#include "kempe/formats/pasted/line_shape.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/latex_line.hpp"
#include "kempe/formats/pasted/line_fields.hpp"
#include "kempe/formats/pasted/regions.hpp"
#include "kempe/formats/pasted/row_cells.hpp"
#include "kempe/formats/pasted/side_fields.hpp"
#include "kempe/formats/text/decoder.hpp"
#include "kempe/formats/text/link.hpp"
#include "kempe/formats/text/plain_text.hpp"

namespace kempe {
namespace {

// Every mark of the largest grid fits in this many bytes.
constexpr std::size_t kLongestGridLine = 1 << 17;

bool is_letter(char symbol) { return std::isalpha(static_cast<unsigned char>(symbol)) != 0; }

// Neither marks nor the cells of a block have a letter twice.
bool is_wordy(const std::string& word) {
  const auto letters = std::ranges::count_if(word, [](char c) { return c >= 'a' && c <= 'z' && c != 'x'; });
  const auto repeats = [&](char c) { return c != 'x' && c != 'X' && std::ranges::count(word, c) > 1; };
  return std::ranges::all_of(word, is_letter) && (letters >= 2 || std::ranges::any_of(word, repeats));
}

bool reads_as_words(const std::vector<std::string>& words) {
  const auto like_first = [&](const std::string& word) { return word.size() == words.front().size(); };
  const bool are_blocks = words.size() == 1 || (words.size() >= kMinSize && std::ranges::all_of(words, like_first));
  return !are_blocks && std::ranges::any_of(words, is_wordy);
}

// Prose has no long run without a space that is full of figures. A link may, but that is no title either.
bool is_garbled(std::string_view text) {
  constexpr int kManyFigures = 15;
  constexpr std::size_t kLongerThanNumbers = 24;
  return std::ranges::any_of(tokens(text, " \t"), [](std::string_view word) {
    const auto figures = std::ranges::count_if(word, [](char symbol) { return symbol >= '1' && symbol <= '9'; });
    const bool is_all_cells = word.find_first_not_of(".0123456789") == std::string_view::npos;
    return (word.size() >= 60 && figures >= kManyFigures) ||
           (word.size() >= kLongerThanNumbers && figures >= kMinSize && is_all_cells);
  });
}

// The symbols by which to judge a row. The u of a placed digit is no stray, and nor are signs that point at marks.
std::string telling_symbols(const LineShape& shape) {
  std::string symbols = shape.symbols;
  const auto placed =
      std::ranges::count_if(shape.words, [](const std::string& word) { return word.size() == 2 && word[0] == 'u'; });
  if (placed > 0 && placed == std::ranges::count(symbols, 'u')) std::erase(symbols, 'u');
  if (shape.words.size() != 9) return symbols;
  std::string marks;
  for (const std::string& word : shape.words) marks += bare_marks(word);
  return marks.find_first_not_of("123456789") == std::string::npos ? marks : symbols;
}

// No cell of a row has as many marks as the field has symbols, with a blank or a symbol twice among them.
bool holds_small_puzzle(const std::vector<std::string>& words, const std::string& field) {
  const auto repeats = [&](char symbol) { return std::ranges::count(field, symbol) > 1; };
  const auto is_alike = [&](const std::string& word) { return word.size() == field.size(); };
  return std::ranges::any_of(field, repeats) && std::ranges::count_if(words, is_alike) <= 2;
}

// A link parts its fields with signs that are cells elsewhere.
std::string unlinked(std::string text) {
  const std::size_t start = text.find("://");
  if (start == std::string::npos) return text;
  const std::size_t end = std::min(text.find_first_of(" \t", start), text.size());
  const std::string link = replaced(replaced(text.substr(start, end - start), "?", "&"), "#", "&");
  return text.replace(start, end - start, percent_decoded(link));
}

// Fills in the shape if the line has whole puzzles that are longer than any row. Else returns a shorter one, if any.
std::string find_puzzles(LineShape& shape, const Alphabet& alphabet) {
  shape.puzzles = library_fields(shape.text);
  if (!shape.puzzles.empty()) {
    shape.kind = LineShape::Kind::kLibrary;
    return {};
  }
  std::vector<std::string> fields = puzzle_fields(shape.text, alphabet);
  if (fields.empty()) return {};
  if (fields.front().size() < kLongerThanAnyRow || is_border(shape.text)) return fields.front();
  shape.kind = LineShape::Kind::kCells;
  if (fields.front().size() < 81) {
    // A stray space, unless a number beside a short puzzle makes up for its lost cells.
    const std::vector<std::string_view> parts = tokens(bare_row(shape.text), " ");
    const auto is_number = [](std::string_view part) {
      return part.size() <= 6 && part.front() != '0' && parse_int(part);
    };
    const std::string unspaced = fmt::to_string(fmt::join(parts, ""));
    if (unspaced.size() == 81 && looks_like_puzzle(unspaced, alphabet) && std::ranges::none_of(parts, is_number)) {
      fields = {unspaced};
    }
  }
  shape.puzzles = std::move(fields);
  return {};
}

void find_cells(LineShape& shape, const std::string& field, const Alphabet& alphabet) {
  const std::string_view row = bare_row(shape.row);
  const std::string_view text = trim(row);
  shape.words = spreadsheet_cells(row);
  shape.is_sheet_row = !shape.words.empty();
  if (shape.words.empty()) shape.words = framed_cells(text);
  if (shape.words.empty()) shape.words = spaced_cells(text);
  shape.symbols = fmt::to_string(fmt::join(shape.words, ""));
  if (shape.symbols.empty()) return;

  const std::string judged = telling_symbols(shape);
  const bool is_row = looks_like_cells(judged, std::min<std::size_t>(judged.size(), kMaxSize), alphabet) &&
                      !reads_as_words(shape.words);
  if (is_border(text) || text == "-") {
    shape.kind = LineShape::Kind::kBorder;
  } else if (!field.empty() && (!is_row || shape.words.size() < kMinSize || holds_small_puzzle(shape.words, field))) {
    shape.kind = LineShape::Kind::kCells;
    shape.symbols = field;
    shape.words.clear();
  } else {
    const bool spells =
        is_row || (shape.symbols.size() >= kLongerThanAnyRow && looks_like_puzzle(shape.symbols, alphabet));
    shape.kind = spells ? LineShape::Kind::kCells : LineShape::Kind::kProse;
    shape.is_garbled = !spells && is_garbled(shape.text);
  }
  shape.is_sheet_row &= shape.kind == LineShape::Kind::kCells && !shape.words.empty() && shape.words.size() <= kMaxSize;
}

LineShape shape_of_plain(std::string plain, long number, const Alphabet& alphabet) {
  LineShape shape{LineShape::Kind::kEmpty, number, std::string(trim(plain))};
  const std::string field = find_puzzles(shape, alphabet);
  if (!shape.puzzles.empty()) return shape;
  if (shape.text.starts_with('<') && field.empty()) return shape;  // markup
  if (plain.size() > kLongestGridLine) {
    return {.kind = LineShape::Kind::kProse, .number = number, .text = excerpt(shape.text), .is_garbled = true};
  }
  shape.row = std::move(plain);
  find_cells(shape, field, alphabet);
  return shape;
}

std::string without_comment(std::string_view line, const Alphabet& alphabet) {
  std::string before = plain_text(line);
  if (line.find('#') == std::string_view::npos) return before;
  std::string whole = plain_text(line, Comment::kKept);
  return has_puzzle_after_hash(before, std::string_view(whole).substr(before.size()), alphabet) ? whole : before;
}

// A title in another script and encoding is all replacement characters, but for a number. Cells mix with the figures.
bool may_be_lost_words(std::string_view line) {
  const auto is_mixed = [](std::string_view word) {
    return word.find(kReplacement) != std::string_view::npos &&
           word.find_first_of("123456789") != std::string_view::npos;
  };
  return line.find(kReplacement) != std::string_view::npos && std::ranges::none_of(tokens(line, " \t"), is_mixed);
}

}  // namespace

LineShape shape_of(std::string_view line, long number, const Alphabet& alphabet) {
  std::string plain = unlinked(without_comment(line, alphabet));
  if (std::string fault = plain.starts_with('<') ? "" : keyed_fault(trim(plain)); !fault.empty()) {
    return {.kind = LineShape::Kind::kEmbedded, .number = number, .error = std::move(fault)};
  }
  if (std::optional<std::string> row = from_latex(plain)) {
    const bool has_command = row->find('\\') != std::string::npos;
    if (is_mostly_cells(*row) &&
        (has_command || shape_of_plain(*row, number, alphabet).kind == LineShape::Kind::kProse)) {
      return {
          .kind = LineShape::Kind::kEmbedded, .number = number, .error = "this row has LaTeX that is not understood"};
    }
    plain = std::move(*row);
  }
  std::string cells = plain;
  if (std::string regions = take_regions(cells); !regions.empty()) {
    LineShape shape = shape_of_plain(std::move(cells), number, alphabet);
    // Beside a large puzzle, a short field is only a name.
    const bool is_name = shape.kind == LineShape::Kind::kCells && !shape.puzzles.empty() &&
                         regions.size() < kAboutWhole && shape.puzzles.front().size() >= kAboutWhole;
    shape.regions = std::move(regions);
    if ((shape.kind == LineShape::Kind::kCells || shape.kind == LineShape::Kind::kLibrary) && !is_name) return shape;
  }
  LineShape shape = shape_of_plain(std::move(plain), number, alphabet);
  shape.may_be_lost_words = shape.words.size() <= kMaxSize && may_be_lost_words(line);
  return shape;
}

bool is_line_of_dashes(const LineShape& line) {
  const char sign = line.symbols.empty() ? ' ' : line.symbols.front();
  return (sign == '-' || sign == '_' || sign == '*') &&
         (line.kind == LineShape::Kind::kBorder || line.kind == LineShape::Kind::kCells) && !line.is_sheet_row &&
         !line.row.empty() && line.symbols.find_first_not_of(sign) == std::string::npos;
}

}  // namespace kempe
