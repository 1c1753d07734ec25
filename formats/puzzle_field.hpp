#pragma once

// A puzzle as one field of a table that a spreadsheet may have saved.

#include <cstddef>
#include <string>

#include "kempe/core/position.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/pasted/side_columns.hpp"
#include "kempe/formats/text/alphabet.hpp"
#include "kempe/formats/text/table_reader.hpp"

namespace kempe {

class PuzzleColumn {
 public:
  PuzzleColumn(const Table& table, std::size_t column, GeometrySpec spec, Alphabet alphabet);

  // Takes account of the other columns that bear on the puzzle. Throws InputError.
  Position read(const TableRow& row) const;
  // All that `read` goes by, so rows with the same key have the same puzzle.
  std::string key(const TableRow& row) const;

 private:
  LineShape beside(const TableRow& row) const;

  SideColumns sides_;
  std::size_t column_;
  GeometrySpec spec_;
  Alphabet alphabet_;
};

}  // namespace kempe
