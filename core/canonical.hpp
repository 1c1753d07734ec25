#pragma once

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// The one form that a classic position shares with all that differ from it by the names of the digits, the order of
// bands and stacks and of the lines within them, and, if the blocks are square, transposition. Its givens are the
// least in reading order, with blanks first ("minlex"). Progress and marks move with them, and break their ties.
//
// Throws InputError for any other geometry, for a grid above 12x12, and for progress or marks that the givens leave
// too many ways to arrange. Throws TimedOut.
Position canonical_form(const Position& position, const Deadline& deadline = {});

}  // namespace kempe
