#include "kempe/formats/exact/embedded_puzzle.hpp"

#include "kempe/core/text.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {

std::string saved_text(const std::vector<SavedCell>& cells) {
  const int size = exact_root(cells.size()).value();
  std::string text = ":0000:x:";
  std::string deleted;
  for (Cell cell = 0; cell < size * size; ++cell) {
    if (cells[cell].digit != kBlank && !cells[cell].is_given) text += '+';
    text += symbol_of(cells[cell].digit);
    for (const Digit digit : cells[cell].deleted) {
      deleted += {symbol_of(digit), symbol_of(cell / size), symbol_of(cell % size), ' '};
    }
  }
  return text + ':' + deleted + "::";
}

}  // namespace kempe
