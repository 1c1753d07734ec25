#pragma once

// A saved game of KSudoku. Its `graph` has the houses: rows and columns, with or without blocks, and further `clique`s.
// `values` has the givens, with `b` for 1 and `_` for a blank, and `history` what the player did. Cells are read in the
// order of the file. KSudoku draws that column by column, so its picture is the transpose.

#include <optional>

#include "kempe/formats/exact/embedded_puzzle.hpp"

namespace kempe {

// Nothing unless the first line opens such a file. The player's markers are passed over.
std::optional<Document> read_ksudoku(const LinesAhead& lines);

}  // namespace kempe
