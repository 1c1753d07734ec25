#pragma once

#include <optional>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/difficulty/explainer/board.hpp"
#include "kempe/difficulty/explainer/move.hpp"

namespace kempe::explainer {

// The techniques between patterns and chains. Each takes a board on which all easier ones have stalled.

// What all the XY-wings remove, or with a pivot of three digits all the XYZ-wings.
Candidates wing_removals(const Board& board, int pivot_size);

std::optional<Move> find_unique_loop(const Board& board, const Deadline& deadline);
std::optional<Move> find_bivalue_grave(const Board& board);

// What the first aligned exclusion of two or three cells removes. `stalled` belongs to the search: it holds the cells'
// digits when there last was none, and starts empty.
Candidates aligned_removals(const Board& board, int size, std::vector<Options>& stalled);

// Appends the digit in each cell that sees all of `cells`.
void remove_where_seen(const Board& board, std::span<const Cell> cells, Digit digit, Candidates& removals);
// The same for those of these seats of the house that hold the digit. There must be one.
void remove_where_seen(const Board& board, House house, Options seats, Digit digit, Candidates& removals);
// Appends what the seats of a naked set remove within a unique loop or a grave: its digits from the rest of the house,
// and where there are extra houses, from each cell that sees all their places in the set.
void remove_for_naked_set(const Board& board, House house, Options seats, DigitSet digits, Candidates& removals);
// Appends those of the digits that are in these seats of the house.
void remove_from_seats(const Board& board, House house, Options seats, DigitSet digits, Candidates& removals);

}  // namespace kempe::explainer
