#include "kempe/formats/pasted/grid_rows.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/pasted/row_cells.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

bool is_blank_word(const std::string& word, int size) {
  return std::ranges::all_of(word, [&](char symbol) { return is_blank_symbol(symbol, size); });
}

// Numbers above 9 look like pencil marks, but only in a grid that has such digits and no letters.
bool are_numbers(const std::vector<std::string>& words, int size) {
  return size > 9 && std::ranges::all_of(words, [&](const std::string& word) {
           return is_blank_word(word, size) || (word.size() <= 2 && parse_int(word));
         });
}

InputError not_a_digit(const Geometry& geometry, Cell cell, const std::string& word) {
  return InputError{fmt::format("{0} is '{1}', which is not a digit of a {2}x{2} grid", cell_name(geometry, cell),
                                excerpt(word), geometry.size())};
}

Position read_numbers(const std::vector<std::string>& words, const GeometryPtr& geometry, const Alphabet& alphabet) {
  const int size = geometry->size();
  const int highest = alphabet.size() == size && alphabet.for_numbers().has('0') ? size - 1 : size;
  std::string symbols;
  for (const std::string& word : words) {
    const std::optional<int> number = parse_int(word);
    if (number > highest) throw not_a_digit(*geometry, static_cast<Cell>(symbols.size()), word);
    symbols += number == 0 ? '0' : symbol_of(number.value_or(0) - 1);
  }
  return {geometry, read_symbols(alphabet.for_numbers().to_standard(symbols, size), size)};
}

// SudoCue writes a u before a digit that the player placed. Takes it off, and returns those cells.
std::vector<Cell> take_placed(std::vector<std::string>& words, int size) {
  std::vector<Cell> placed;
  for (Cell cell = 0; size <= 9 && cell < std::ssize(words); ++cell) {
    std::string& word = words[cell];
    if (word.size() != 2 || (word[0] != 'u' && word[0] != '+') || word[1] < '1' || word[1] > '9') continue;
    word.erase(0, 1);
    placed.push_back(cell);
  }
  return placed;
}

// Only in a grid of marks throughout are the signs no blanks or slips. 1-9 may be a range.
void drop_pointers(std::vector<std::string>& words, int size) {
  std::vector<std::string> bare(words.size());
  std::ranges::transform(words, bare.begin(), bare_marks);
  const auto is_marks = [](const std::string& word) {
    return word.find_first_not_of("123456789") == std::string::npos;
  };
  const auto open = std::ranges::count_if(bare, [](const std::string& word) { return word.size() > 1; });
  if (size <= 9 && open >= kMinSize && std::ranges::all_of(bare, is_marks) &&
      std::ranges::count(words, fmt::format("1-{}", size)) < 2) {
    words = std::move(bare);
  }
}

Position with_progress(const GeometryPtr& geometry, const std::vector<DigitSet>& marks,
                       const std::vector<Cell>& placed) {
  Filling givens = Position::from_marks(geometry, marks).givens();
  for (const Cell cell : placed) givens[cell] = kBlank;
  Position position(geometry, givens);
  for (const Cell cell : placed) position.place({cell, marks[cell].front()});
  for (Cell cell = 0; cell < geometry->cell_count(); ++cell) {
    for (const Digit digit : geometry->digits() - marks[cell]) position.remove({cell, digit});
  }
  return position;
}

}  // namespace

std::size_t row_length(const LineShape& row, std::optional<std::size_t> size) {
  const std::vector<std::string>& words = row.words;
  if (words.size() == size || (row.is_sheet_row && words.size() > 5)) return words.size();
  if (row.symbols.size() == size || words.size() < kMinSize) return row.symbols.size();
  const auto like_first = [&](const std::string& word) { return word.size() == words.front().size(); };
  const bool are_blocks = std::ranges::all_of(words, like_first) && words.size() <= words.front().size() + 1;
  // Too long for a row of blocks, they are the rows of a grid on one line, unless each is in the order of marks.
  const auto is_marks = [](const std::string& word) { return word.front() >= '1' && std::ranges::is_sorted(word); };
  const bool are_marks = row.symbols.size() > kMaxSize && std::ranges::all_of(words, is_marks);
  return are_blocks && !are_marks ? row.symbols.size() : words.size();
}

bool is_empty_spreadsheet_row(const LineShape& line) {
  return line.text.find_first_not_of(",; \t\"") == std::string::npos;
}

std::string row_count_fault(std::size_t rows, std::size_t size) {
  return fmt::format("{0} of {1} cells, expected {1} rows", count_of(static_cast<long>(rows), "row"), size);
}

Position read_words(std::vector<std::string> words, const GeometryPtr& geometry, const Alphabet& alphabet) {
  const int size = geometry->size();
  if (are_numbers(words, size)) return read_numbers(words, geometry, alphabet);
  const std::vector<Cell> placed = take_placed(words, size);
  if (!alphabet.size()) drop_pointers(words, size);
  // Among marks, 0 is a digit if it shares a cell with another.
  const auto has_zero_mark = [](const std::string& word) {
    return word.find('0') != std::string::npos && word.find_first_not_of("0.") != std::string::npos;
  };
  const bool is_from_zero = !alphabet.size() && size > 9 && std::ranges::any_of(words, has_zero_mark);
  const Alphabet meant = is_from_zero ? Alphabet(fmt::format("0-{}", size - 1)) : alphabet;
  const std::string standard = meant.to_standard(fmt::to_string(fmt::join(words, "")), size);
  const std::vector<std::string> written = words;
  for (std::size_t at = 0; std::string & word : words) {
    word = standard.substr(at, word.size());
    at += word.size();
  }
  // A few long words among blanks are digits that ran together.
  const auto blanks = std::ranges::count_if(words, [&](const std::string& word) { return is_blank_word(word, size); });
  const auto long_words = std::ranges::count_if(words, [](const std::string& word) { return word.size() > 1; });
  const bool is_mostly_blank = long_words <= 3 && blanks > long_words;
  std::vector<DigitSet> marks(words.size());
  for (Cell cell = 0; cell < geometry->cell_count(); ++cell) {
    const std::string& word = words[cell];
    const auto checked = [&](std::optional<Digit> digit) {
      if (digit && *digit < size) return *digit;
      throw not_a_digit(*geometry, cell, written[cell]);
    };
    if (is_blank_word(word, size)) {
      marks[cell] = geometry->digits();
    } else {
      for (const char symbol : word) marks[cell].insert(checked(digit_of(symbol)));
      if (marks[cell].size() != std::ssize(word) || (word.size() > 1 && is_mostly_blank)) {
        throw InputError(fmt::format("{} is '{}', which is neither one digit nor, in this grid, a cell's marks",
                                     cell_name(*geometry, cell), excerpt(written[cell])));
      }
    }
  }
  return placed.empty() ? Position::from_marks(geometry, marks) : with_progress(geometry, marks, placed);
}

Position read_grid(const std::vector<LineShape>& rows, int size, Geometries& geometries, const Alphabet& alphabet) {
  std::vector<std::string> words;
  std::string symbols;
  for (const LineShape& row : rows) {
    if (const auto sign = foreign_sign(row.symbols)) {
      throw InputError(sign_fault(fmt::format("the row on line {}", row.number), *sign));
    }
    const std::size_t length = row_length(row, size);
    if (length != static_cast<std::size_t>(size)) {
      throw InputError(fmt::format("the row on line {} has {} cells, expected {}", row.number, length, size));
    }
    symbols += row.symbols;
    if (row.words.size() == length) {
      words.insert(words.end(), row.words.begin(), row.words.end());
    } else {
      for (const char symbol : row.symbols) words.emplace_back(1, symbol);
    }
  }
  if (std::ssize(rows) != size) throw InputError(row_count_fault(rows.size(), size));
  const GeometryPtr& geometry = geometries.of_size(size);
  if (symbols.size() != words.size()) return read_words(std::move(words), geometry, alphabet);
  return {geometry, read_symbols(alphabet.to_standard(std::move(symbols), size), size)};
}

}  // namespace kempe
