#pragma once

// Puzzles that are written a row to a line.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "kempe/core/position.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/pasted/line_shape.hpp"

namespace kempe {

// In lines, with a border and an empty line for each row.
inline constexpr std::size_t kTallestGrid = 4 * kMaxSize;

// The number of cells in a row. `123 456 789` has nine, but `12 3 456 7` has four; a known size settles the doubt.
std::size_t row_length(const LineShape& row, std::optional<std::size_t> size);

// It is a blank row inside a grid, and decoration outside.
bool is_empty_spreadsheet_row(const LineShape& line);

// "8 rows of 9 cells, expected 9 rows"
std::string row_count_fault(std::size_t rows, std::size_t size);

// These throw InputError. A word is a symbol, a number, or the pencil marks of a cell.
Position read_grid(const std::vector<LineShape>& rows, int size, Geometries& geometries, const Alphabet& alphabet);
Position read_words(std::vector<std::string> words, const GeometryPtr& geometry, const Alphabet& alphabet);

}  // namespace kempe
