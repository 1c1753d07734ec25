// The diagrams of `pattern`.

#include <sstream>

#include "fuzz/harness.hpp"
#include "kempe/formats/diagram_reader.hpp"

namespace kempe::fuzz {
namespace {

bool read_all(const std::string& text, const GeometrySpec& spec) {
  std::istringstream stream(text);
  DiagramReader reader(stream, spec);
  bool is_whole = true;
  std::size_t entries = 0;
  while (const std::optional<DiagramEntry> entry = reader.next()) {
    require(++entries <= text.size() + 1, "reading ends");
    require(entry->line > 0 && entry->diagram.has_value() == entry->error.empty(), "an entry is a diagram or an error");
    is_whole = is_whole && entry->diagram;
    if (!entry->diagram) continue;
    const Diagram& diagram = *entry->diagram;
    require(!diagram.cells().empty(), "a diagram has marks");
    for (const DigitSet marks : diagram.marks) require(marks.within(diagram.geometry->digits()), "marks are digits");
  }
  require(entries > 0, "no text passes in silence");
  return is_whole;
}

bool read(const std::string& text) {
  static const std::vector<GeometrySpec> kOthers = {GeometrySpec("2x2+diagonals"), GeometrySpec("2x3"),
                                                    GeometrySpec("latin")};
  read_all(text, kOthers[text.size() % kOthers.size()]);
  return read_all(text, GeometrySpec());
}

}  // namespace

Harness diagrams() {
  return {read,
          {"12 . . | 12 . .\n12 . . | 12 . .\n", "Two of them\n[code]\n+---+\n| 12  | 21 |\n|  #12 | *12 |\n[/code]\n",
           "12;;;12;;;;;\r\n12;;;12;;;;;\r\n;;;;;;;;\r\n", "   c1 c2 c3\nr1 12 23 13\n---------\nr2 12 (23) 1-3\n",
           "1..2.....\n2..1.....\n", "ab | ab\nab | abc", "12" + std::string(4, '\t') + "12\n",
           "1..2.....2..1" + std::string(68, '.') + "\n"}};
}

}  // namespace kempe::fuzz
