#pragma once

// Finds the words of a line that are in some program's own code, such as a packed link.

#include <string_view>
#include <vector>

#include "kempe/formats/exact/embedded_puzzle.hpp"
#include "kempe/formats/text/alphabet.hpp"

namespace kempe {

// All the puzzles of the line, if it has such a word. One that cannot be read is only a note beside another puzzle.
std::vector<EmbeddedPuzzle> coded_puzzles(std::string_view line, long number, const Alphabet& alphabet = Alphabet());

inline constexpr const char* kGivensBesideVariant =
    "the cells stand beside a variant in another format, which may lack their givens; give just one of the two";

}  // namespace kempe
