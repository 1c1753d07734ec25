#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/formats/pasted/line_shape.hpp"

namespace kempe {

// What to tell the user if the field is what a spreadsheet has left of a line of figures, such as 3.00001E+80.
std::optional<std::string> rounding_fault(std::string_view field);

// What the header of a table tells about the rows below it, each of which should hold a puzzle.
class PuzzleTable {
 public:
  // Nothing unless the line is a header that names a column of puzzles.
  static std::optional<PuzzleTable> under(std::string_view line);

  bool has_row(std::string_view text) const;
  bool has_row_with_puzzle(std::string_view text) const;
  // Whether the line is a row, though it starts like a comment. Right before a puzzle, a # does comment it out.
  bool has_row_with_hash(std::string_view text) const;
  bool ends_within_quotes(std::string_view text) const;
  // Where a row alone would be read by some other field than its puzzle, leaves just that field, or an error.
  void narrow(LineShape& line) const;

 private:
  char separator_ = 0;
  std::size_t puzzle_ = 0;
  std::vector<bool> is_solution_;  // for each column
};

}  // namespace kempe
