#include "kempe/formats/diagram_reader.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "kempe/formats/pasted/diagram_layout.hpp"
#include "kempe/formats/pasted/diagram_marks.hpp"

namespace kempe {
namespace {

constexpr std::size_t kLongestDiagramLine = 1 << 20;
constexpr std::size_t kMostWords = 4'000'000;

}  // namespace

DiagramReader::DiagramReader(std::istream& stream, GeometrySpec spec)
    : lines_(stream, kLongestDiagramLine), geometries_(std::move(spec)) {}

// The rows up to the next prose.
DiagramRows DiagramReader::take_rows() {
  DiagramRows rows;
  bool after_border = false;
  std::size_t words = 0;
  while (const std::optional<Line> line = has_failed_ ? std::nullopt : lines_.next()) {
    DiagramRow row = diagram_row(line->text, line->number);
    if (row.kind == DiagramRow::Kind::kProse && !rows.empty()) break;
    after_border = after_border || row.kind == DiagramRow::Kind::kBorder;
    if (row.kind != DiagramRow::Kind::kCells) continue;
    row.after_border = std::exchange(after_border, false);
    rows.push_back(std::move(row));
    words += rows.back().stretches.size() + rows.back().words().size();
    if (words > kMostWords) {
      has_failed_ = true;
      throw InputError(fmt::format("more than {} cells follow each other; part the diagrams with a title", kMostWords));
    }
  }
  return rows;
}

void DiagramReader::read_ahead() {
  DiagramRows rows = take_rows();
  if (rows.empty()) return;
  const int size = diagram_size(rows, geometries_.spec().size());
  for (DiagramRows& diagram : split_diagrams(std::move(rows), size)) ahead_.push_back(std::move(diagram));
}

Diagram DiagramReader::read_diagram(const DiagramRows& rows) {
  const GeometryPtr& geometry = geometries_.of_size(diagram_size(rows, geometries_.spec().size()));
  require_plain(*geometry, "a diagram of marks");
  return read_diagram_marks(lay_out(rows, *geometry), geometry);
}

std::optional<DiagramEntry> DiagramReader::next() {
  const bool is_first = !std::exchange(gave_entry_, true);
  DiagramEntry entry;
  try {
    if (ahead_.empty()) read_ahead();
    if (ahead_.empty() && !is_first) return std::nullopt;
    if (ahead_.empty()) throw InputError("no diagram found; write the marks of each cell, and . for a blank");
    const DiagramRows rows = std::move(ahead_.front());
    ahead_.pop_front();
    entry.line = rows.front().line;
    entry.diagram = read_diagram(rows);
  } catch (const InputError& error) {
    if (entry.line == 0) entry.line = std::max(1L, lines_.line_number());
    entry.error = error.what();
  }
  return entry;
}

Diagram read_diagram(std::string_view text, const GeometrySpec& spec) {
  std::istringstream stream{std::string(text)};
  const DiagramEntry entry = DiagramReader(stream, spec).next().value();
  if (!entry.diagram) throw InputError(entry.error);
  return *entry.diagram;
}

}  // namespace kempe
