#pragma once

// Puzzles on a samurai, a graph or another outline. The geometry is known, so little needs to be guessed.

#include "kempe/core/geometry.hpp"
#include "kempe/formats/exact/embedded_puzzle.hpp"
#include "kempe/formats/text/alphabet.hpp"

namespace kempe {

// Takes at least one line, and gives at most one puzzle: a line, drawn rows, or a graph's cells as in `v1=3 v2=124`.
Document read_outline_lines(const LinesAhead& lines, const GeometryPtr& geometry, const Alphabet& alphabet);

}  // namespace kempe
