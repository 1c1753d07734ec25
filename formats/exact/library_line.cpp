#include "kempe/formats/exact/library_line.hpp"

#include <algorithm>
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

bool has_symbol_places(const Geometry& geometry) {
  return !geometry.is_graph() && std::max(geometry.outline().rows, geometry.outline().columns) <= kMaxSize;
}

std::vector<std::string_view> fields_of_library(std::string_view line) {
  std::vector<std::string_view> fields = split(line, ":");
  fields.resize(kExtraField + 1);
  return fields;
}

Position read_cells(std::string_view field, const GeometryPtr& geometry) {
  std::string symbols;
  std::vector<Cell> placed;
  for (const char symbol : field) {
    if (symbol == '+') {
      placed.push_back(static_cast<Cell>(symbols.size()));
    } else {
      symbols += symbol;
    }
  }
  if (std::ssize(symbols) != geometry->cell_count()) {
    throw InputError(fmt::format("{}, expected {}", count_of(std::ssize(symbols), "cell"), geometry->cell_count()));
  }
  const Filling filling = read_symbols(symbols, *geometry);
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
    if (!has_symbol_places(geometry)) {
      candidates.push_back(parse_candidate(geometry, word));
      continue;
    }
    const auto part = [&](std::size_t index) { return word.size() == 3 ? digit_of(word[index]).value_or(-1) : -1; };
    const Candidate candidate{geometry.find_cell(part(1), part(2)), part(0)};
    if (candidate.cell == kNoCell || candidate.digit < 0 || candidate.digit >= geometry.size()) {
      throw InputError(fmt::format("'{}' is not a digit, a row and a column of this grid", excerpt(word)));
    }
    candidates.push_back(candidate);
  }
  return candidates;
}

Position read_library_line(std::string_view line, Geometries& geometries) {
  const std::string_view cells = trim(fields_of_library(line)[kCellsField]);
  return read_library_line(line, geometries.with_cells(cells.size() - std::ranges::count(cells, '+')));
}

Position read_library_line(std::string_view line, const GeometryPtr& geometry) {
  const std::vector<std::string_view> fields = fields_of_library(line);
  Position position = read_cells(trim(fields[kCellsField]), geometry);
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
    line += has_symbol_places(geometry)
                ? std::string{symbol_of(digit), symbol_of(geometry.row_of(cell)), symbol_of(geometry.column_of(cell))}
                : candidate_name(geometry, {cell, digit});
  }
  line += "::";
  return position.has_marks() ? fmt::format("{}:{}", line, kMarks) : line;
}

}  // namespace kempe
