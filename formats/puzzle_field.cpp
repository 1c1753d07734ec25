#include "kempe/formats/puzzle_field.hpp"

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "kempe/formats/exact/region_labels.hpp"
#include "kempe/formats/pasted/puzzle_table.hpp"
#include "kempe/formats/puzzle_reader.hpp"

namespace kempe {

PuzzleColumn::PuzzleColumn(const Table& table, std::size_t column, GeometrySpec spec, Alphabet alphabet)
    : sides_(table.header()), column_(column), spec_(std::move(spec)), alphabet_(std::move(alphabet)) {}

LineShape PuzzleColumn::beside(const TableRow& row) const {
  std::vector<std::string> others = sides_.is_empty() ? std::vector<std::string>() : row.fields;
  if (!others.empty()) others[column_].clear();
  LineShape said;
  sides_.apply(others, said);
  return said;
}

std::string PuzzleColumn::key(const TableRow& row) const {
  const LineShape said = beside(row);
  return row.fields[column_] + said.geometry + said.regions + said.error;
}

Position PuzzleColumn::read(const TableRow& row) const {
  const LineShape said = beside(row);
  if (!said.error.empty()) throw InputError(said.error);
  std::string_view field = row.fields[column_];
  // An apostrophe is how a spreadsheet is told that figures are text.
  if (field.starts_with('\'')) field.remove_prefix(1);
  if (const std::optional<std::string> fault = rounding_fault(field)) throw InputError(*fault);
  return read_position(field, spec_for(said.geometry, said.regions, spec_), alphabet_);
}

}  // namespace kempe
