#pragma once

// The constraints of a puzzle, drawn on its board.

#include <string>
#include <vector>

#include "kempe/picture/board.hpp"

namespace kempe {

struct Figures {
  Canvas lines;                 // below the grid's lines
  Canvas outlines;              // on them
  Canvas words;                 // sums, letters and dots, which no outline may cross
  std::vector<Canvas> casings;  // of each constraint: what lies below its line when a step cites it
  std::vector<Canvas> edges;    // and what lies on the grid then
};

// Each constraint that has a place is in groups that have its place in the puzzle's list as data-constraint. Its casing
// and its edge have that as data-cited. On a board that is bare of candidates, sums are larger.
Figures draw_figures(const PictureBoard& board, bool is_bare = false);

// The sign of a look in a key, round this point.
void draw_sample(Canvas& canvas, const Look& look, Point centre);

}  // namespace kempe
