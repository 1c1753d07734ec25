#pragma once

#include <deque>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "kempe/core/diagram.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/pasted/diagram_grids.hpp"
#include "kempe/formats/text/line_source.hpp"

namespace kempe {

// A diagram of a file, or the reason why it cannot be read.
struct DiagramEntry {
  long line = 0;
  std::optional<Diagram> diagram;
  std::string error;
};

// Reads diagrams as forums post them (docs/closed-systems.md). Prose parts one from the next.
class DiagramReader {
 public:
  DiagramReader(std::istream& stream, GeometrySpec spec);

  // A stream without a diagram gives one error.
  std::optional<DiagramEntry> next();

 private:
  DiagramRows take_rows();
  void read_ahead();
  Diagram read_diagram(const DiagramRows& rows);

  LineSource lines_;
  Geometries geometries_;
  std::deque<DiagramRows> ahead_;
  bool gave_entry_ = false;
  bool has_failed_ = false;
};

// The first diagram of a text. Throws InputError.
Diagram read_diagram(std::string_view text, const GeometrySpec& spec = GeometrySpec());

}  // namespace kempe
