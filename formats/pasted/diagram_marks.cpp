#include "kempe/formats/pasted/diagram_marks.hpp"

#include <algorithm>
#include <cassert>
#include <cctype>
#include <set>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

// General patterns are drawn with letters for the digits. They are named 1, 2, 3 in the order of the alphabet.
void name_letters(std::vector<std::string>& words, int size) {
  std::set<char> letters;
  for (const std::string& word : words) letters.insert(word.begin(), word.end());
  const auto is_letter = [](char symbol) { return std::islower(static_cast<unsigned char>(symbol)) != 0; };
  if (size > 9 || std::ssize(letters) > size || !std::ranges::all_of(letters, is_letter)) return;
  for (std::string& word : words) {
    for (char& symbol : word)
      symbol = symbol_of(static_cast<Digit>(std::distance(letters.begin(), letters.find(symbol))));
  }
}

DigitSet marks_of(const std::string& word, const Geometry& geometry, Cell cell) {
  DigitSet marks;
  for (const char symbol : word) {
    if (symbol == '.' || (symbol == '0' && std::ssize(word) == geometry.size())) continue;  // a gap among the marks
    if (symbol == '+') {
      throw InputError(
          fmt::format("{} is '{}'; write out the marks that + stands for", cell_name(geometry, cell), excerpt(word)));
    }
    const std::optional<Digit> digit = digit_of(symbol);
    if (!digit || *digit >= geometry.size() || marks.contains(*digit)) {
      throw InputError(fmt::format("{} is '{}', expected different marks from 1 to {} or a blank",
                                   cell_name(geometry, cell), excerpt(word), symbol_of(geometry.size() - 1)));
    }
    marks.insert(*digit);
  }
  return marks;
}

}  // namespace

Diagram read_diagram_marks(std::vector<std::string> words, const GeometryPtr& geometry) {
  assert(std::ssize(words) == geometry->cell_count());
  name_letters(words, geometry->size());
  Diagram diagram = Diagram::blank(geometry);
  for (Cell cell = 0; cell < geometry->cell_count(); ++cell)
    diagram.marks[cell] = marks_of(words[cell], *geometry, cell);
  if (diagram.cells().empty()) throw InputError("the diagram has no marks");
  return diagram;
}

}  // namespace kempe
