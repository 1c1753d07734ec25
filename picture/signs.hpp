#pragma once

// The signs that both the grid and its key draw.

#include <string_view>
#include <vector>

#include "kempe/picture/canvas.hpp"
#include "kempe/picture/scene.hpp"

namespace kempe {

// The shape of the role.
void draw_sign(Canvas& canvas, Role role, Point centre);
// What lies on that shape: the digit, if there is a symbol, and any stroke through it.
void draw_symbol(Canvas& canvas, Role role, Point centre, std::string_view symbol);
// The number of a line, at the corner of the sign with this centre.
void draw_number(Canvas& canvas, Point centre, int number);
// The stroke through a removed digit.
void draw_strike(Canvas& canvas, Point centre, double radius);
// The cross in a cell that cross-hatching bars.
void draw_bar(Canvas& canvas, Point centre);

// An arrow between the rims of two signs. It bends as far as it must to pass the other signs.
void draw_arrow(Canvas& canvas, Arrow::Kind kind, Point from, Point to, const std::vector<Point>& signs = {},
                bool is_faint = false);

}  // namespace kempe
