#pragma once

// The text of Interactive Sudoku Solver: items that are each a dot, a name, and arguments after tildes, as in
// `.Cage~3~R1C1~R1C2`. Givens have no name: `.~R1C5_5`.

#include <optional>
#include <string_view>

#include "kempe/formats/exact/embedded_puzzle.hpp"

namespace kempe {

// The key of a `Pair` has a bit for each two digits, six to one of these.
inline constexpr std::string_view kIssKeySymbols = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

// Nothing unless the text starts as such an item. Spaces and line breaks mean nothing in it.
std::optional<EmbeddedPuzzle> iss_puzzle(std::string_view text, long line = 0);
// The same for one word, which may be a link with `?q=`.
std::optional<EmbeddedPuzzle> iss_word(std::string_view word);

// Lines that follow each other are a puzzle each, unless one of them has a single constraint or breaks off within one.
// Then they are one puzzle. `arrived` is null for a line that would have to be waited for.
std::optional<Document> read_iss_lines(const LinesAhead& lines, const LinesAhead& arrived);

}  // namespace kempe
