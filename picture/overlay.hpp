#pragma once

#include <string_view>

#include "kempe/picture/figures.hpp"
#include "kempe/picture/scene.hpp"

namespace kempe {

// The shapes of a scene, from the back to the front. The grid's lines and digits go between them.
struct Overlay {
  Canvas tints;
  Canvas casings;  // of cited constraints: below their lines
  Canvas edges;    // and on their outlines
  Canvas strokes;
  Canvas signs;
  Canvas symbols;
  Canvas numbers;
};

Overlay draw_overlay(const PictureBoard& board, const Figures& figures, const Position& position, const Scene& scene,
                     bool shows_marks);

// A filled cell has one large digit in place of its candidates.
Point spot_of(const PictureBoard& board, const Position& position, Candidate candidate);

// A shape over the cell, with its name in data-cell.
void fill_cell(Canvas& canvas, const PictureBoard& board, std::string_view kind, Cell cell);

}  // namespace kempe
