#include "kempe/formats/puzzle_writer.hpp"

#include <algorithm>
#include <vector>

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>

#include "kempe/formats/exact/library_line.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

std::string drawn(const Geometry& geometry, const std::vector<std::string>& cells) {
  const int size = geometry.size();
  const BlockShape box = geometry.blocks().rows > 0 ? geometry.blocks() : BlockShape{size, size};
  std::vector<std::size_t> widths(size);
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    widths[geometry.column_of(cell)] = std::max(widths[geometry.column_of(cell)], cells[cell].size());
  }
  std::string border;
  for (int column = 0; column < size; ++column) {
    border += (column % box.columns == 0 ? "+-" : "") + std::string(widths[column] + 1, '-');
  }
  border += "+\n";

  std::string text;
  for (int row = 0; row < size; ++row) {
    if (row % box.rows == 0) text += border;
    for (int column = 0; column < size; ++column) {
      const std::string& cell = cells[geometry.cell_at(row, column)];
      text += (column % box.columns == 0 ? "| " : "") + cell + std::string(widths[column] + 1 - cell.size(), ' ');
    }
    text += "|\n";
  }
  return text + border;
}

}  // namespace

std::string cells_line(const Filling& filling) { return write_symbols(filling); }

std::string position_line(const Position& position) {
  const bool is_plain = !position.has_marks() && position.filling() == position.givens() && position.deleted().empty();
  return is_plain ? cells_line(position.givens()) : library_line(position);
}

std::string digit_grid(const Geometry& geometry, const Filling& filling) {
  const auto symbol = [](Digit digit) { return std::string(1, symbol_of(digit)); };
  return drawn(geometry, filling | ranges::views::transform(symbol) | ranges::to<std::vector>());
}

std::string candidate_grid(const Position& position) {
  std::vector<std::string> cells(position.geometry().cell_count());
  for (Cell cell = 0; cell < std::ssize(cells); ++cell) {
    // No reader takes "()" for a cell, so a dead end is never read back as a blank.
    cells[cell] = position.candidates(cell).any() ? symbols_of(position.candidates(cell)) : "()";
  }
  return drawn(position.geometry(), cells);
}

}  // namespace kempe
