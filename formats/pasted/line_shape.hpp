#pragma once

// What one line of a puzzle file could be, judged without its neighbours.

#include <string>
#include <string_view>
#include <vector>

#include "kempe/formats/text/alphabet.hpp"

namespace kempe {

struct LineShape {
  enum class Kind {
    kEmpty,     // or only a comment or markup
    kBorder,    // of a drawn grid
    kLibrary,   // a HoDoKu library line
    kCells,     // a row of a grid, or a whole puzzle
    kEmbedded,  // a puzzle out of JSON or XML, or an error in its place
    kProse,
  };
  Kind kind = Kind::kEmpty;
  long number = 0;
  std::string text;                  // without comment and outer space
  std::string symbols;               // the cells, if each character is one
  std::vector<std::string> words;    // the cells, if spaces or separators part them
  std::vector<std::string> puzzles;  // the long one-line puzzles or library lines in it
  std::string row;                   // the text with its outer space, if it may be a row
  std::string regions;               // of a jigsaw
  std::string geometry;              // these five as in EmbeddedPuzzle
  std::string error;
  std::string alphabet;
  std::string warning;
  bool is_exact = false;
  std::string given;               // the line as it came, unless it has several puzzles
  bool is_sheet_row = false;       // its words are the fields of a spreadsheet
  bool is_garbled = false;         // prose that can only be a broken puzzle
  bool may_be_lost_words = false;  // its blanks are replacement characters, which may have been letters
};

// The word for an empty field of a spreadsheet. It is a blank, but not one that people write there.
inline constexpr std::string_view kEmptyField = "_";

LineShape shape_of(std::string_view line, long number, const Alphabet& alphabet = Alphabet());

// Lines of underscores or of stars count too.
bool is_line_of_dashes(const LineShape& line);

// Takes a line out of its grid without parting the rows around it.
inline void make_border(LineShape& line) { line = {LineShape::Kind::kBorder, line.number}; }

}  // namespace kempe
