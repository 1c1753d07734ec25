#include "kempe/formats/exact/tight_grid.hpp"

#include <cassert>

namespace kempe {

std::string tight_grid(std::string_view cells, int size, BlockShape blocks) {
  assert(std::ssize(cells) == size * size);
  std::string text;
  for (int cell = 0; cell < size * size; ++cell) {
    const int row = cell / size;
    const int column = cell % size;
    if (blocks.rows > 0 && column == 0 && row > 0 && row % blocks.rows == 0) {
      text += std::string(size + size / blocks.columns - 1, '-') + '\n';
    }
    if (blocks.rows > 0 && column > 0 && column % blocks.columns == 0) text += '|';
    text += cells[cell];
    if (column + 1 == size) text += '\n';
  }
  return text;
}

}  // namespace kempe
