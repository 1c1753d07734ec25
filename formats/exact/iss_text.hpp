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

// The start of the text that is items, or a link with `?q=` that holds them. `field` is its first word.
std::string_view iss_items_at(std::string_view text, std::string_view field);
// The puzzle of such a start.
EmbeddedPuzzle iss_field(std::string_view items);

// Lines of items are a puzzle each, unless one of them has a single constraint or breaks off within one. Then they are
// one puzzle, up to a second Shape. `arrived` is null for a line that would have to be waited for.
std::optional<Document> read_iss_lines(const LinesAhead& lines, const LinesAhead& arrived);

}  // namespace kempe
