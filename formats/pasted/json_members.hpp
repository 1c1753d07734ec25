#pragma once

// What the other members of a JSON object say about its puzzles.

#include <vector>

#include "kempe/formats/exact/embedded_puzzle.hpp"
#include "kempe/formats/text/json_tree.hpp"

namespace kempe {

// Whether the member has the regions of a jigsaw.
bool holds_regions(const JsonTree& member);

// Gives the puzzles the geometry, regions and blocks that the object names. If another member may change them, they
// become errors. `sources` are the members in which they were found.
void apply_members(const JsonTree& object, const std::vector<const JsonTree*>& sources,
                   std::vector<EmbeddedPuzzle>& puzzles);

}  // namespace kempe
