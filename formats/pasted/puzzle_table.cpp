#include "kempe/formats/pasted/puzzle_table.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/json_puzzles.hpp"
#include "kempe/formats/pasted/line_fields.hpp"
#include "kempe/formats/text/csv.hpp"
#include "kempe/formats/text/plain_text.hpp"

namespace kempe {

std::optional<std::string> rounding_fault(std::string_view field) {
  const bool is_rounded = field.size() < kLongerThanAnyRow && parse_int(field.substr(0, 1)) &&
                          lower_case(field).find("e+") != std::string::npos;
  if (!is_rounded) return std::nullopt;
  return fmt::format(
      "a spreadsheet has rounded the puzzle to the number {}; save the column as text, or write blanks as dots",
      excerpt(field));
}

std::optional<PuzzleTable> PuzzleTable::under(std::string_view line) {
  const std::string lower = lower_case(line);
  for (const char separator : kFieldSeparators) {
    // Prose has a space after a comma, and a title may have a bar.
    const bool is_prose = separator == '|' ? !lower.starts_with('|') : lower.find(", ") != std::string::npos;
    if (is_prose || lower.find(separator) == std::string::npos) continue;
    const std::vector<std::string> fields = csv_fields(lower, separator);
    PuzzleTable table;
    table.separator_ = separator;
    table.puzzle_ = std::ranges::find_if(fields, names_puzzle) - fields.begin();
    for (const std::string& field : fields) table.is_solution_.push_back(names_solution(field));
    if (fields.size() > 1 && table.puzzle_ < fields.size()) return table;
  }
  return std::nullopt;
}

bool PuzzleTable::has_row(std::string_view text) const {
  return csv_fields(text, separator_).size() == is_solution_.size();
}

bool PuzzleTable::has_row_with_puzzle(std::string_view text) const {
  const std::vector<std::string> fields = csv_fields(text, separator_);
  return fields.size() == is_solution_.size() && looks_like_puzzle(fields[puzzle_]);
}

bool PuzzleTable::has_row_with_hash(std::string_view text) const {
  return puzzle_ > 0 && is_comment(text) && !is_remark(text, separator_) && has_row(text);
}

bool PuzzleTable::ends_within_quotes(std::string_view text) const {
  return text.find('"') != std::string_view::npos && !RowSplitter(separator_).add(text);
}

void PuzzleTable::narrow(LineShape& line) const {
  const bool has_puzzle = line.row.empty() && line.symbols.find_first_of(".0") != std::string::npos;
  if ((line.kind != LineShape::Kind::kCells && line.kind != LineShape::Kind::kProse) || has_puzzle) return;
  const std::vector<std::string> fields = csv_fields(line.text, separator_);
  if (fields.size() != is_solution_.size()) return;
  const auto holds_cells = [&](const std::string& field) { return field.find(line.symbols) != std::string::npos; };
  const std::string& own = fields[puzzle_];
  if (own.size() >= kAboutWhole && !holds_cells(own)) {
    line.text = own;
  } else if (const std::optional<std::string> fault = rounding_fault(own)) {
    line.error = *fault;
  } else if (std::ranges::count_if(fields, holds_cells) == 1 &&
             is_solution_[std::ranges::find_if(fields, holds_cells) - fields.begin()]) {
    line.error = "the row has a solution but no puzzle";
  } else {
    return;
  }
  line.kind = LineShape::Kind::kEmbedded;
  line.row.clear();
}

}  // namespace kempe
