#pragma once

// Finds the whole puzzles of a line among its other fields: a name, a rating, a solution and the like.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/types.hpp"

namespace kempe {

inline constexpr std::size_t kLongerThanAnyRow = kMaxSize + 1;
// A field of this length is a whole 9x9 puzzle, or one that is short of a few cells.
inline constexpr std::size_t kAboutWhole = 72;

// Tells cells from words: small grids have no letter but x, and large ones none beyond their size. A slip of the finger
// still counts as cells, and gets its error later.
bool looks_like_cells(std::string_view symbols, std::size_t size);
bool looks_like_puzzle(std::string_view symbols);

// A field that only fills in more of another, as a solution does, is no puzzle of its own.
std::vector<std::string> puzzle_fields(std::string_view line);
// Each from its first colon.
std::vector<std::string> library_fields(std::string_view line);

}  // namespace kempe
