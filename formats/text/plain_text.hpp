#pragma once

// Undoes what forums, editors and spreadsheets do to a pasted grid. Puzzles and diagrams share this.

#include <optional>
#include <string>
#include <string_view>

namespace kempe {

enum class Comment { kDropped, kKept };

// The line without markup, and with ASCII for the other characters that drawn grids use. Its indent stays.
std::string plain_text(std::string_view line, Comment comment = Comment::kDropped);

// A # starts one, except in the error values of a spreadsheet, such as #N/A.
bool is_comment(std::string_view text);

// Whether a line of plain text rules off a grid. Single dashes are blank cells.
bool is_border(std::string_view text);

// The figures of a whole number that is written as a real one: 3.0, 3,00 or 3.000e+00.
std::optional<std::string> whole_figures(std::string_view word);

std::string replaced(std::string_view text, std::string_view part, std::string_view by);

}  // namespace kempe
