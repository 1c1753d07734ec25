#include "kempe/formats/exact/library_line.hpp"

#include <vector>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

constexpr std::size_t kCellsField = 3;
constexpr std::size_t kDeletedField = 4;
constexpr std::size_t kExtraField = 7;
constexpr std::string_view kMarks = "marks";

Position read_cells(std::string_view field, Geometries& geometries) {
  std::string symbols;
  std::vector<Cell> placed;
  for (const char symbol : field) {
    if (symbol == '+') {
      placed.push_back(static_cast<Cell>(symbols.size()));
    } else {
      symbols += symbol;
    }
  }
  const GeometryPtr& geometry = geometries.with_cells(symbols.size());
  const Filling filling = read_symbols(symbols, geometry->size());
  Filling givens = filling;
  for (const Cell cell : placed) {
    if (cell == geometry->cell_count() || filling[cell] == kBlank) throw InputError("a + stands before no digit");
    givens[cell] = kBlank;
  }
  Position position(geometry, givens);
  for (const Cell cell : placed) position.place({cell, filling[cell]});
  return position;
}

}  // namespace

Candidates read_library_candidates(std::string_view field, const Geometry& geometry) {
  Candidates candidates;
  for (const std::string_view word : tokens(field, " \t")) {
    const auto part = [&](std::size_t index) {
      const std::optional<Digit> value = word.size() == 3 ? digit_of(word[index]) : std::nullopt;
      if (!value || *value >= geometry.size()) {
        throw InputError(fmt::format("'{}' is not a digit, a row and a column of this grid", excerpt(word)));
      }
      return *value;
    };
    candidates.push_back({geometry.cell_at(part(1), part(2)), part(0)});
  }
  return candidates;
}

Position read_library_line(std::string_view line, Geometries& geometries) {
  std::vector<std::string_view> fields = split(line, ":");
  fields.resize(kExtraField + 1);
  Position position = read_cells(trim(fields[kCellsField]), geometries);
  for (const Candidate candidate : read_library_candidates(fields[kDeletedField], position.geometry())) {
    if (position.filling()[candidate.cell] == candidate.digit) {
      throw InputError(fmt::format("{} is both filled in and deleted", candidate_name(position.geometry(), candidate)));
    }
    position.remove(candidate);
  }
  if (trim(fields[kExtraField]) == kMarks) position.adopt_progress_as_marks();
  return position;
}

std::string library_line(const Position& position) {
  const Geometry& geometry = position.geometry();
  std::string line = ":0000:x:";
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (position.is_filled(cell) && !position.is_given(cell)) line += '+';
    line += symbol_of(position.filling()[cell]);
  }
  line += ':';
  for (const auto [cell, digit] : position.deleted()) {
    if (line.back() != ':') line += ' ';
    line += {symbol_of(digit), symbol_of(geometry.row_of(cell)), symbol_of(geometry.column_of(cell))};
  }
  line += "::";
  return position.has_marks() ? fmt::format("{}:{}", line, kMarks) : line;
}

}  // namespace kempe
