#pragma once

#include <cstddef>
#include <deque>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/position.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/exact/qqwing.hpp"
#include "kempe/formats/pasted/line_queue.hpp"

namespace kempe {

// A puzzle of a file, or the reason why it cannot be read.
struct PuzzleEntry {
  long line = 0;
  std::optional<Position> position;
  std::string error;
  std::string alphabet;  // set where a format's definition, and no Alphabet, relabels the digits
  std::string warning;   // of what may bear on the puzzle and was not read, such as rules in prose
};

// Reads the puzzles of a stream one at a time, in any of the formats of docs/formats.md. Placed digits and deleted
// candidates come back as progress; the solver decides whether they belong to the puzzle. Solutions that alternate with
// their puzzles, as QQWing prints them, are passed over.
class PuzzleReader {
 public:
  static constexpr std::size_t kLongestLine = LineQueue::kLongestLine;

  PuzzleReader(std::istream& stream, GeometrySpec spec, Alphabet alphabet = Alphabet());

  // A stream without a puzzle gives one error.
  std::optional<PuzzleEntry> next();
  // The line of that entry as it came, until the next read. Empty unless the entry had one line to itself.
  const std::string& given_line() const { return given_line_; }

  // Takes the next puzzle if it is on a plain line (see plain_line.hpp) that follows another 9x9 puzzle on a line, and
  // has already arrived. It never waits. The view lasts until the next read.
  std::optional<std::string_view> next_plain_cells();
  // The geometry of those lines, or null where none can come next.
  const GeometryPtr& plain_geometry() const { return plain_geometry_; }

 private:
  std::optional<int> known_size() const;
  std::optional<std::string_view> next_plain_line();
  bool is_passed_over(const LineShape& line);
  bool takes_as_header(const LineShape& line);
  bool skip_to_puzzle();
  std::optional<PuzzleEntry> next_entry();
  void read_embedded();
  Position read_puzzle();
  Position read_rows();
  Position read_one_line(const LineShape& line, Geometries& geometries);
  std::string take_region_line(std::size_t cells);

  LineQueue lines_;
  Geometries geometries_;
  std::deque<PuzzleEntry> ready_;
  std::string given_line_;
  SolutionWatch solutions_;
  GeometryPtr plain_geometry_;
  std::optional<long> title_line_;  // the last prose that was passed over
  long sound_until_ = 0;            // see take_surplus
  std::size_t widest_line_ = 0;     // of the one-line puzzles that were not wrapped
  int nesting_ = 0;                 // of readers, where the text is embedded in another
  bool in_list_ = false;            // the line before was a one-line puzzle
  bool has_sections_ = false;       // the grid stands under [Puzzle]
  bool is_first_line_ = true;       // no one-line puzzle has come yet
  bool has_region_lines_ = false;   // the first had its regions on the line below
  bool gave_entry_ = false;
};

// The one puzzle of a text, with any warning or without. These throw InputError.
PuzzleEntry read_entry(std::string_view text, const GeometrySpec& spec, const Alphabet& alphabet);
Position read_position(std::string_view text, const GeometrySpec& spec = GeometrySpec(),
                       const Alphabet& alphabet = Alphabet());

// With no givens. It has nine digits, unless the spec or the alphabet has another number.
Position empty_grid(const GeometrySpec& spec, const Alphabet& alphabet = Alphabet());

}  // namespace kempe
