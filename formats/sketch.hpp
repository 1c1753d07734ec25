#pragma once

#include <map>
#include <string>
#include <vector>

#include "kempe/core/position.hpp"

namespace kempe {

// A step in a position, with the names that a rule gives to its cells.
struct Sketch {
  std::string title;
  std::vector<std::string> caption;  // paragraphs
  Step step;
  std::map<Cell, std::string> labels;
};

// Its picture, with every candidate and a key.
std::string sketch_svg(const Position& position, const Sketch& sketch);

}  // namespace kempe
