#pragma once

// Finds the whole puzzles of a line among its other fields: a name, a rating, a solution and the like.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/types.hpp"
#include "kempe/formats/text/alphabet.hpp"

namespace kempe {

inline constexpr std::size_t kSmallestPuzzle = std::size_t{kMinSize} * kMinSize;
inline constexpr std::size_t kLongerThanAnyRow = kMaxSize + 1;
// A field of this length is a whole 9x9 puzzle, or one that is short of a few cells.
inline constexpr std::size_t kAboutWhole = 72;

// Tells cells from words: a grid has no symbol beyond its size, counted from 1 or else from A. A slip of the finger
// still counts as cells, and gets its error later.
bool looks_like_cells(std::string_view symbols, std::size_t size, const Alphabet& alphabet = Alphabet());
bool looks_like_puzzle(std::string_view symbols, const Alphabet& alphabet = Alphabet());

// Whether one grid only fills in more of another, as a solution does. It is then no puzzle of its own.
bool fills_in(std::string_view more, std::string_view less);
std::vector<std::string> puzzle_fields(std::string_view line, const Alphabet& alphabet = Alphabet());
// Whether what follows a # is no comment, since the line's puzzle stands there: `Puzzle #5: ...` or `#5 ...`.
bool has_puzzle_after_hash(std::string_view before, std::string_view from_hash, const Alphabet& alphabet);
// Each from its first colon, which is supplied where a line starts with its cells.
std::vector<std::string> library_fields(std::string_view line);

}  // namespace kempe
