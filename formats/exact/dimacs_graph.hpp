#pragma once

// A graph to colour, in the format of DIMACS: `p edge VERTICES EDGES`, then `e 1 2` for each edge. `f 5 2 3` leaves a
// vertex only those colours, and the comment `c colours 3` says how many there are.

#include <optional>
#include <string>

#include "kempe/core/position.hpp"
#include "kempe/formats/exact/embedded_puzzle.hpp"

namespace kempe {

// Nothing unless the lines start with such a graph. `colours` goes before the file's own number, and that before 4.
std::optional<Document> read_dimacs_graph(const LinesAhead& lines, std::optional<int> colours);

// The puzzle's conflicts and starting marks. Throws InputError if it has constraints that are no conflicts.
std::string dimacs_graph_text(const Position& position);

}  // namespace kempe
