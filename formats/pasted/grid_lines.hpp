#pragma once

// Which lines at the front of a queue make up one grid.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "kempe/formats/pasted/line_queue.hpp"

namespace kempe {

// For lines that have not arrived.
enum class LaterLines { kAwaited, kOnlyIfArrived };

bool starts_grid(LineQueue& lines, std::optional<int> known_size);
std::size_t grid_size(LineQueue& lines);
// Up to `size` rows.
std::vector<LineShape> take_rows(LineQueue& lines, std::size_t size);
// Adds the rows that go straight on, if they do not make whole grids: any of those may have lost a row or have one
// twice. `sound_until` keeps the last line of a stack that has been found whole.
void take_surplus(LineQueue& lines, std::size_t size, std::vector<LineShape>& rows, long& sound_until);
// The regions of a jigsaw of about so many cells, if they come next: as a line or a grid, with or without a title.
std::string take_regions_below(LineQueue& lines, std::size_t cells, LaterLines later);

}  // namespace kempe
