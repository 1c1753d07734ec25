#pragma once

#include <cstddef>
#include <deque>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/position.hpp"
#include "kempe/formats/geometries.hpp"
#include "kempe/formats/line_shape.hpp"
#include "kempe/formats/line_source.hpp"

namespace kempe {

// A puzzle of a file, or the reason why it cannot be read.
struct PuzzleEntry {
  long line = 0;
  std::optional<Position> position;
  std::string error;
};

// Reads the puzzles of a stream one at a time, in any of the formats of docs/formats.md. Placed digits and deleted
// candidates come back as progress; the solver decides whether they belong to the puzzle.
class PuzzleReader {
 public:
  static constexpr std::size_t kLongestLine = 1 << 20;

  PuzzleReader(std::istream& stream, GeometrySpec spec);

  // A stream without a puzzle gives one error.
  std::optional<PuzzleEntry> next();

  // Takes the next puzzle if it is on a plain line (see plain_line.hpp) that follows another 9x9 puzzle on a line, and
  // has already arrived. It never waits. The view lasts until the next read.
  std::optional<std::string_view> next_plain_cells();
  // The geometry of those lines, or null where none can come next.
  const GeometryPtr& plain_geometry() const { return plain_geometry_; }

 private:
  const LineShape* peek(std::size_t ahead);
  void drop(std::size_t count);
  bool skip_to_puzzle();
  Position read_puzzle();
  bool starts_grid();
  Position read_one_line(const std::string& symbols);
  std::vector<LineShape> take_rows(std::size_t size);

  LineSource lines_;
  Geometries geometries_;
  std::deque<LineShape> ahead_;
  GeometryPtr plain_geometry_;
  std::optional<PuzzleEntry> unreadable_;  // a line that ended the stream
  bool in_list_ = false;                   // the line before was a one-line puzzle
  bool gave_entry_ = false;
};

// The one puzzle of a text. Throws InputError.
Position read_position(std::string_view text, const GeometrySpec& spec = GeometrySpec());

}  // namespace kempe
