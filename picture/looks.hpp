#pragma once

// How setters draw each kind of constraint, and what a key says of it. In picture/, only looks.cpp knows kinds by name.

#include <optional>
#include <string>
#include <vector>

#include "kempe/core/geometry.hpp"
#include "kempe/picture/canvas.hpp"

namespace kempe {

enum class FigureShape {
  kRule,      // it has no place, and gets a sentence
  kLettered,  // a plain outline and a letter, for any constraint that has no other shape or whose cells do not fit it
  kCage,
  kOutside,  // a sum beside the grid, with an arrow along its diagonal
  kLine,
  kSet,  // a line whose order does not matter
  kThermo,
  kArrow,
  kBetween,
  kDot,
  kLetter,
  kChevron,
  kDisc,
  kSquare,
};

struct Look {
  FigureShape shape = FigureShape::kLettered;
  std::string style;   // its class in style.cpp
  std::string words;   // for the key
  std::string figure;  // what is written on it, such as a sum
};

// One for each constraint, and then for each rule of the frame, such as anti-knight. The figure of a lettered one is
// its letter.
std::vector<Look> looks_of(const Geometry& geometry);

// From 0: a to z, then aa, ab and so on, or the same from another first letter.
std::string letter_name(int number, char first = 'a');

// Whether the cells are a whole row or column of a grid that is no square, and in which all rows and columns differ.
// One sentence then says so, however the geometry states it.
bool is_usual_line(const Geometry& geometry, const std::vector<Cell>& cells);

// In columns and rows.
Point move_between(const Geometry& geometry, Cell from, Cell to);
// Whether they share a side or a corner.
bool cells_touch(const Geometry& geometry, Cell one, Cell other);
// The move along these cells, if they are a whole diagonal from edge to edge.
std::optional<Point> diagonal_move(const Geometry& geometry, const std::vector<Cell>& cells);

}  // namespace kempe
