#include "kempe/formats/exact/simple_sudoku.hpp"

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"

namespace kempe {

bool is_ss_move(std::string_view line) {
  return ((line.size() == 4 && line[0] == 'I') || (line.size() == 6 && line[0] == 'E')) && parse_int(line.substr(1));
}

void apply_ss_moves(Position& position, const std::vector<std::string>& moves) {
  const Geometry& geometry = position.geometry();
  std::vector<DigitSet> deleted(geometry.cell_count());
  for (const std::string& move : moves) {
    const bool is_move = is_ss_move(move) && geometry.size() == 9;
    const Cell cell = is_move ? parse_int(move.substr(1, 2)).value() : 0;
    const Digit digit = is_move ? parse_int(move.substr(3)).value() - 1 : kBlank;
    if (cell >= geometry.cell_count() || digit == kBlank || digit >= geometry.size()) {
      throw InputError(
          fmt::format("'{}' is not a move of Simple Sudoku on 9x9, such as I084 or E05009", excerpt(move)));
    }
    const bool places = move[0] == 'I';
    if (places && position.is_filled(cell) && position.filling()[cell] != digit) {
      throw InputError(fmt::format("{} changes the digit in {}", move, cell_name(geometry, cell)));
    }
    if (places) {
      position.place({cell, digit});
    } else {
      position.remove({cell, digit});
      deleted[cell].insert(digit);
    }
    if (position.filling()[cell] == digit && deleted[cell].contains(digit)) {
      throw InputError(fmt::format("{} is both filled in and deleted", candidate_name(geometry, {cell, digit})));
    }
  }
}

}  // namespace kempe
