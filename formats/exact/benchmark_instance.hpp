#pragma once

// The files of two families of benchmarks. Both have a row of numbers on each line, with -1 for a blank.
//
//   .pls, of Gomes's lsencode      `order N` above a Latin square, whose digits count from 0
//   Lloyd and Amos's sudoku_acs    the side of a block and a number that is not used, each on a line, above a Sudoku

#include <optional>

#include "kempe/formats/exact/embedded_puzzle.hpp"

namespace kempe {

// Nothing unless the first line opens such a file.
std::optional<Document> read_benchmark_instance(const LinesAhead& lines);

}  // namespace kempe
