#pragma once

#include "kempe/picture/board.hpp"
#include "kempe/picture/picture.hpp"
#include "kempe/picture/scene.hpp"

namespace kempe {

// The grid of a picture, with its digits and the scene on it.
Canvas draw_grid(const PictureBoard& board, const Position& position, const Scene& scene,
                 const PictureOptions& options);

}  // namespace kempe
