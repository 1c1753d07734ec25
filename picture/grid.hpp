#pragma once

#include <span>

#include "kempe/picture/board.hpp"
#include "kempe/picture/picture.hpp"
#include "kempe/picture/scene.hpp"

namespace kempe {

// The grid of a picture, with its digits and the first scene on it. Any others are hidden layers.
Canvas draw_grid(const PictureBoard& board, const Position& position, std::span<const Scene> scenes,
                 const PictureOptions& options);

}  // namespace kempe
