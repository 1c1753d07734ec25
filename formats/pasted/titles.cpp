#include "kempe/formats/pasted/titles.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/grid_rows.hpp"
#include "kempe/formats/pasted/json_puzzles.hpp"
#include "kempe/formats/pasted/line_fields.hpp"

namespace kempe {
namespace {

// The place of the next line of cells, if it comes soon.
std::size_t next_cells(LineQueue& lines) {
  std::size_t at = 1;
  while (at < kMinSize && lines.peek(at) != nullptr && lines.peek(at)->kind != LineShape::Kind::kCells) ++at;
  return at;
}

// A line of replacement characters is cells if it could be a whole puzzle, or is drawn like the row below it.
bool is_lost_title(LineQueue& lines) {
  const LineShape& line = *lines.peek(0);
  const std::size_t cells = line.symbols.size();
  const bool has_digit = line.symbols.find_first_not_of('.') != std::string::npos;
  if (cells >= kAboutWhole || (has_digit && cells >= kSmallestPuzzle && exact_root(cells))) return false;
  const LineShape* next = lines.peek(next_cells(lines));
  const std::size_t length = row_length(line, std::nullopt);
  return next == nullptr || row_length(*next, length) != length || next->words.size() != line.words.size();
}

}  // namespace

bool is_heading(std::string_view text) {
  return text.starts_with("//") || text.starts_with("; ") || text.starts_with("% ") || text.ends_with(':') ||
         (text.starts_with('[') && text.ends_with(']') && text.find_first_of("\"',") == std::string_view::npos) ||
         (text.starts_with("==") && text.ends_with("==")) || (text.starts_with("-- ") && text.ends_with(" --"));
}

bool is_statement(std::string_view text) {
  const bool is_sentence = tokens(text, " ").size() >= 3 && text.find_last_of(".?!") == text.size() - 1;
  const std::size_t colon = text.find(": ");
  const bool is_note =
      colon != std::string_view::npos && !names_puzzle(lower_case(text.substr(0, text.find_first_of(" :"))));
  return !text.empty() && text.front() >= 'A' && text.front() <= 'Z' && (is_sentence || is_note);
}

bool is_title_of_symbols(LineQueue& lines) {
  const LineShape& line = *lines.peek(0);
  if (line.kind != LineShape::Kind::kCells) return false;
  if (line.text.find_first_not_of('*') == std::string::npos || line.text.find_first_not_of('_') == std::string::npos) {
    const bool may_be_whole = line.text.size() >= 16 && exact_root(line.text.size());
    return !may_be_whole &&
           (lines.peek(1) == nullptr || row_length(*lines.peek(1), line.text.size()) != line.text.size());
  }
  if (line.may_be_lost_words) return is_lost_title(lines);
  if (line.text.size() > 10) return false;
  const std::vector<std::string_view> numbers = tokens(line.text, "-./):x ");
  if (!std::ranges::all_of(numbers, [](std::string_view word) { return parse_int(word).has_value(); })) return false;
  const auto is_year = [](std::string_view word) { return parse_int(word) >= 1900 && parse_int(word) < 2100; };
  const bool is_date = numbers.size() == 3 && (is_year(numbers.front()) || is_year(numbers.back()));
  // A size or a time of day.
  const bool is_pair = numbers.size() == 2 && line.text.size() == numbers[0].size() + numbers[1].size() + 1 &&
                       (numbers[0] == numbers[1] || line.text.find(':') != std::string::npos);
  const bool has_gap = line.text.find_first_of("x ") != std::string::npos;
  if (!is_date && !is_pair &&
      (has_gap || numbers.size() != 1 || line.text.size() > 8 || !line.text.starts_with(numbers.front())))
    return false;
  const std::size_t at = next_cells(lines);
  if (lines.peek(at) == nullptr) return false;
  const std::size_t below = row_length(*lines.peek(at), line.symbols.size());
  // A longer number right above rows is more likely a row that lost some cells.
  return below != line.symbols.size() && (is_date || numbers.front().size() < kMinSize || below > kMaxSize || at > 1);
}

}  // namespace kempe
