#pragma once

#include <istream>
#include <string>
#include <vector>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/core/position.hpp"
#include "kempe/formats/text/alphabet.hpp"

namespace kempe {

struct TimedPuzzle {
  Position position;
  double seconds = 0;  // the mean of its rows
  long line = 0;       // of its first row
};

struct HumanTimes {
  std::vector<TimedPuzzle> puzzles;  // each once, in the order of the table
  long rows = 0;                     // with a time
  std::vector<long> untimed;         // the lines of the rows without one, which are left out
};

// Reads a table with a column of puzzles and one of times: a row for each puzzle, or for each solve. An empty name
// stands for the usual names of that column. Throws InputError.
HumanTimes read_human_times(std::istream& stream, const GeometrySpec& spec = GeometrySpec(),
                            const std::string& puzzle_column = "", const std::string& time_column = "",
                            const Alphabet& alphabet = Alphabet());

}  // namespace kempe
