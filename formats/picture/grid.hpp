#pragma once

#include "kempe/formats/picture/board.hpp"
#include "kempe/formats/picture/picture.hpp"
#include "kempe/formats/picture/scene.hpp"

namespace kempe {

// The grid of a picture, with its digits and the scene on it.
Canvas draw_grid(const PictureBoard& board, const Position& position, const Scene& scene,
                 const PictureOptions& options);

}  // namespace kempe
