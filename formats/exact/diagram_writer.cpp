#include "kempe/formats/exact/diagram_writer.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

std::string cell_word(DigitSet marks) { return marks.any() ? symbols_of(marks) : "."; }

}  // namespace

std::string diagram_line(const Diagram& diagram) {
  std::vector<std::string> words(diagram.marks.size());
  std::ranges::transform(diagram.marks, words.begin(), cell_word);
  return fmt::format("{}", fmt::join(words, " "));
}

std::string diagram_grid(const Diagram& diagram) {
  const Geometry& geometry = *diagram.geometry;
  const int size = geometry.size();
  const BlockShape box = geometry.blocks().rows > 0 ? geometry.blocks() : BlockShape{size, size};
  int width = 1;
  int rows = 0;
  for (const Cell cell : diagram.cells()) {
    width = std::max(width, diagram.marks[cell].size());
    rows = (geometry.row_of(cell) / box.rows + 1) * box.rows;
  }
  std::string border = "+";
  for (int left = 0; left < size; left += box.columns) border += std::string(box.columns * (width + 1) + 1, '-') + '+';
  std::string text = border + '\n';
  for (Cell cell = 0; cell < rows * size; ++cell) {
    if (geometry.column_of(cell) % box.columns == 0) text += "| ";
    text += fmt::format("{:<{}} ", cell_word(diagram.marks[cell]), width);
    if ((cell + 1) % size == 0) text += "|\n";
    if ((cell + 1) % (size * box.rows) == 0) text += border + '\n';
  }
  return text;
}

}  // namespace kempe
