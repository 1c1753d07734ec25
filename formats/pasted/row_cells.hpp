#pragma once

// The cells of a row of plain text, in each of the ways in which rows are written. Each gives nothing for another way.

#include <string>
#include <string_view>
#include <vector>

namespace kempe {

// Fields, where an empty one is a blank. It may also be a whole grid.
std::vector<std::string> spreadsheet_cells(std::string_view line);
// Between bars, where a space is a blank: `| 3     |   5 8 |` or `|3  | 58|`.
std::vector<std::string> framed_cells(std::string_view text);
// Words, with any spaces, bars or brackets between them.
std::vector<std::string> spaced_cells(std::string_view text);

// The marks of a cell of up to nine digits, without what a forum post adds to point at them: `*368`, `a368`, `36-8`.
std::string bare_marks(std::string_view word);

// Without what a program, a quoted mail or a remark puts beside the cells: `grid = [[3, 0, ...` or `> | 3 . | <- here`.
std::string_view bare_row(std::string_view text);

}  // namespace kempe
