#include "kempe/difficulty/fill_singles.hpp"

namespace kempe {
namespace {

bool place_singles_in(Position& position, House house) {
  DigitSet once;
  DigitSet twice;
  for (const Cell cell : position.geometry().cells(house)) {
    twice |= once & position.candidates(cell);
    once |= position.candidates(cell);
  }
  bool placed = false;
  for (const Cell cell : position.geometry().cells(house)) {
    const DigitSet lone = position.candidates(cell) - twice;
    const DigitSet digits = lone.any() ? lone : position.candidates(cell);
    if (position.is_filled(cell) || digits.size() != 1) continue;
    position.place({cell, digits.front()});
    placed = true;
  }
  return placed;
}

// For the cells that no house reaches.
bool place_naked_singles(Position& position) {
  bool placed = false;
  for (Cell cell = 0; cell < position.geometry().cell_count(); ++cell) {
    if (position.is_filled(cell) || position.candidates(cell).size() != 1) continue;
    position.place({cell, position.candidates(cell).front()});
    placed = true;
  }
  return placed;
}

}  // namespace

void fill_singles(Position& position) {
  for (bool placed = true; placed;) {
    placed = !position.geometry().is_plain() && place_naked_singles(position);
    for (House house = 0; house < position.geometry().house_count(); ++house) {
      placed |= place_singles_in(position, house);
    }
  }
}

}  // namespace kempe
