#pragma once

// Tells the lines that people write around puzzles from puzzles that are broken.

#include <string_view>

#include "kempe/formats/pasted/line_queue.hpp"

namespace kempe {

// Prose that shows itself to be no puzzle: a remark, or a heading such as `Hard:`, `[Hard]` or `== Hard ==`.
bool is_heading(std::string_view text);

// What people and programs say about the puzzle above: a whole sentence, or a note such as `Difficulty: Easy`.
bool is_statement(std::string_view text);

// Whether the first line is a title above a puzzle, though its symbols could be cells: a number, date, size or rule of
// stars, or words whose letters were lost in decoding.
bool is_title_of_symbols(LineQueue& lines);

}  // namespace kempe
