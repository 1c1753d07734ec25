#pragma once

#include <cstddef>
#include <deque>
#include <istream>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "kempe/core/geometry.hpp"
#include "kempe/formats/exact/embedded_puzzle.hpp"
#include "kempe/formats/pasted/line_shape.hpp"
#include "kempe/formats/pasted/puzzle_table.hpp"
#include "kempe/formats/pasted/side_columns.hpp"
#include "kempe/formats/text/alphabet.hpp"
#include "kempe/formats/text/line_source.hpp"

namespace kempe {

// The lines of a puzzle file that have been looked at but not used. A line of several puzzles counts once for each, and
// so does a JSON value or a table's row of any number of lines.
class LineQueue {
 public:
  static constexpr std::size_t kLongestLine = 1 << 24;

  // With an outline, such as a samurai or a graph, all cells are read as its cells.
  LineQueue(std::istream& stream, Alphabet alphabet, GeometryPtr outline = nullptr)
      : source_(stream, kLongestLine), alphabet_(std::move(alphabet)), outline_(std::move(outline)) {}

  // Null beyond the end. A line past a limit is the last, as an embedded error. The pointer lasts until it is dropped.
  LineShape* peek(std::size_t ahead);
  // The same, but null as well for a line that has not begun to arrive: its writer may be waiting for an answer.
  LineShape* peek_arrived(std::size_t ahead);
  void drop(std::size_t count = 1);
  void put_back(std::vector<LineShape> lines);
  // Puts an error in the place of the first lines, which have been peeked at.
  void refuse(std::size_t count, std::string error);
  // Whether the source is at the next line.
  bool is_empty() const { return ahead_.empty() && unshaped_.empty(); }

  // The table that the lines to come are rows of.
  void set_table(PuzzleTable table) { table_ = std::move(table); }
  const std::optional<PuzzleTable>& table() const { return table_; }
  // Whether the cells of a row are not all that must be read of it.
  bool has_side_columns() const { return columns_ && !columns_->is_empty(); }

  LineSource& source() { return source_; }
  const Alphabet& alphabet() const { return alphabet_; }

 private:
  class JsonText;

  const Line* unshaped(std::size_t ahead);
  bool shape_next();
  bool take_json();
  bool take_document();
  void join_header();
  void join_table_row();
  void join_game_tag();
  void add(EmbeddedPuzzle puzzle);
  void add_shapes(std::string_view text, long number);

  LineSource source_;
  Alphabet alphabet_;
  GeometryPtr outline_;
  std::optional<PuzzleTable> table_;
  std::optional<SideColumns> columns_;
  std::deque<Line> unshaped_;  // read in search of the end of JSON, a row, a tag or a document
  std::size_t used_ = 0;       // of the first of those
  std::deque<LineShape> ahead_;
  bool has_failed_ = false;
};

}  // namespace kempe
