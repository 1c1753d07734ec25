#pragma once

// What one line of a diagram says, judged without its neighbours.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kempe {

struct DiagramWord {
  std::string text;        // without the signs that forums put around marks
  std::size_t offset = 0;  // from the bar before it

  bool is_blank() const;
};

struct DiagramRow {
  enum class Kind { kEmpty, kBorder, kCells, kProse };
  using Stretch = std::vector<DiagramWord>;

  Kind kind = Kind::kEmpty;
  long line = 0;
  std::vector<Stretch> stretches;  // between its bars; the first and last may be empty
  bool from_spreadsheet = false;   // which may leave out blank cells at the end of a row
  bool after_border = false;

  Stretch words() const;
};

DiagramRow diagram_row(std::string_view line, long number);

}  // namespace kempe
