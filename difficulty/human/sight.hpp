#pragma once

#include <vector>

#include "kempe/difficulty/human/sheet.hpp"

namespace kempe {

// The ways in which a cell's digit shows.
struct Ways {
  int blocks = 0;  // in which it is a hidden single
  int lines = 0;
  bool naked = false;
  bool pointing = false;  // in no house as it stands, but as a hidden single once blocks point

  bool any() const { return blocks > 0 || lines > 0 || naked || pointing; }
};

// A sheet as a person sees it who cross-hatches: a digit that a block confines to one line closes the rest of that
// line as if it were placed. Nothing of that is written down, so it helps hidden singles of that digit only.
class Sight {
 public:
  Sight(Sheet sheet, bool sees_pointing);

  const Sheet& sheet() const { return sheet_; }
  // In the board's order.
  const std::vector<Cell>& open() const { return open_; }
  int open_in(House house) const { return open_in_[house]; }

  Ways ways(Cell cell) const {
    Ways found = hidden_[cell];
    found.naked = sheet_.candidates(cell).size() == 1;
    return found;
  }

  // Writes the cell's digit of the solution.
  void fill(Cell cell);
  void remove(const Candidates& candidates);

 private:
  void point(House block, Digit digit);
  void point(Digit digit);
  void find_hidden(DigitSet digits);

  Sheet sheet_;
  std::vector<House> blocks_;  // none if pointing is not seen
  std::vector<Cell> open_;
  std::vector<int> open_in_;
  std::vector<Ways> hidden_;   // for each cell, all but `naked`
  std::vector<Slots> closed_;  // for each house and digit
};

}  // namespace kempe
