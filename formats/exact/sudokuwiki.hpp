#pragma once

// The links of SudokuWiki's solvers, as its "Sudoku String Definitions" give them. The page names the variant, and the
// field `bd` has the cells: 81 digits, or packed with progress. The packed text may also stand alone.
//
//   162 characters   two in base 32 for each cell: a bit for each candidate, above one that marks a given. A single
//                    candidate is a placed digit.
//   version B        a letter for the variant, the size, `B`, and a field in base 36 for each cell. For size n it is 0
//                    if the cell is empty, its given, n plus its placed digit, or 2n plus a bit for each candidate.
//                    A jigsaw has the cell's region in the bits above that.

#include <optional>
#include <string_view>

#include "kempe/formats/exact/embedded_puzzle.hpp"

namespace kempe {

// Nothing unless the word is packed, or links to a variant.
std::optional<EmbeddedPuzzle> sudokuwiki_puzzle(std::string_view word);

}  // namespace kempe
