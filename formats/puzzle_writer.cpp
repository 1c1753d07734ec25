#include "kempe/formats/puzzle_writer.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>

#include "kempe/core/words.hpp"
#include "kempe/formats/exact/library_line.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

std::string without_trailing_spaces(std::string line) { return line.erase(line.find_last_not_of(' ') + 1) + '\n'; }

// Ten to a line, as in `v1=3 v2=124`.
std::string listed_vertices(const Geometry& geometry, const std::vector<std::string>& cells) {
  constexpr int kInLine = 10;
  std::vector<std::string> words;
  std::vector<std::size_t> widths(kInLine);
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    words.push_back(cell_name(geometry, cell) + '=' + cells[cell]);
    widths[cell % kInLine] = std::max(widths[cell % kInLine], words.back().size());
  }
  std::string text;
  std::string line;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    line += fmt::format("{:{}}", words[cell], widths[cell % kInLine] + 2);
    if ((cell + 1) % kInLine == 0 || cell + 1 == geometry.cell_count())
      text += without_trailing_spaces(std::exchange(line, {}));
  }
  return text;
}

// The parts between borders.
BlockShape drawn_box(const Geometry& geometry) {
  if (geometry.blocks().rows > 0) return geometry.blocks();
  return geometry.name().starts_with("samurai") ? BlockShape{3, 3}
                                                : BlockShape{geometry.outline().rows, geometry.outline().columns};
}

std::string drawn(const Geometry& geometry, const std::vector<std::string>& cells) {
  if (geometry.is_graph()) return listed_vertices(geometry, cells);
  const Outline& outline = geometry.outline();
  const BlockShape box = drawn_box(geometry);
  std::vector<std::size_t> widths(outline.columns);
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    widths[geometry.column_of(cell)] = std::max(widths[geometry.column_of(cell)], cells[cell].size());
  }
  std::string border;
  for (int column = 0; column < outline.columns; ++column) {
    border += (column % box.columns == 0 ? "+-" : "") + std::string(widths[column] + 1, '-');
  }
  border += "+\n";

  std::string text;
  for (int row = 0; row < outline.rows; ++row) {
    if (row % box.rows == 0) text += border;
    for (int column = 0; column < outline.columns; ++column) {
      const Cell cell = geometry.cell_at(row, column);
      const std::string word = cell == kNoCell ? "" : cells[cell];
      text += (column % box.columns == 0 ? "| " : "") + word + std::string(widths[column] + 1 - word.size(), ' ');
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
