#pragma once

// What the formats of other programs give the reader.

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "kempe/core/types.hpp"
#include "kempe/formats/text/line_source.hpp"

namespace kempe {

// A puzzle that another format holds, as text in one of the plain formats.
struct EmbeddedPuzzle {
  long line = 0;
  std::string text;
  std::string error;     // if there is no text
  std::string geometry;  // a spec, if the document names one
  std::string regions;
  std::string alphabet;           // the document's digits, if the text has others
  std::string warning;            // of what may bear on the puzzle and was not read
  bool is_exact = false;          // the text is a library line that kempe wrote, so nothing in it is guessed
  bool has_unknown_kind = false;  // that is its error
};

// A puzzle that stands in some fields of a line.
struct GameId {
  EmbeddedPuzzle puzzle;
  std::size_t fields = 1;
};

// The line so far ahead, or null beyond the end.
using LinesAhead = std::function<const Line*(std::size_t)>;

// The puzzles in the first `lines` of those.
struct Document {
  std::vector<EmbeddedPuzzle> puzzles;
  std::size_t lines = 0;
};

struct SavedCell {
  Digit digit = kBlank;
  bool is_given = false;
  DigitSet deleted;
};

// The cells of a square grid as a library line.
std::string saved_text(const std::vector<SavedCell>& cells);

}  // namespace kempe
