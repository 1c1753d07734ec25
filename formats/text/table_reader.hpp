#pragma once

// Tables as spreadsheets and people save them: CSV with commas, semicolons or tabs, in any encoding that LineSource
// reads.

#include <cstddef>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kempe {

// The names that a column may go by, the preferred one first. Only letters and figures count, in either case, so
// "mean_seconds" also finds "Mean Seconds" and, failing that, "Mean Seconds (s)".
using ColumnNames = std::vector<std::string_view>;

struct TableRow {
  long line = 0;                    // where it starts
  std::vector<std::string> fields;  // trimmed, and as many as the header has
};

// Everything here throws InputError. A message about a row starts with "line N: ".
class Table {
 public:
  // The header is the first row with a column called `key`; titles above it are skipped. So are empty rows, remarks
  // such as "# note", and repeats of the header.
  Table(std::istream& stream, const ColumnNames& key);

  const std::vector<std::string>& header() const { return header_; }
  const std::vector<TableRow>& rows() const { return rows_; }

  std::optional<std::size_t> find_column(const ColumnNames& names) const;
  std::size_t column(const ColumnNames& names) const;

  // Reads 1234.5, 1234,5, 1,234.5, 1.234,5, 1 234,5 and 1.2345e3. Whether 1,234 is about one or about a thousand
  // follows from the other numbers of its column, and is an error if they do not tell.
  double number(const TableRow& row, std::size_t column) const { return number(row, column, row.fields[column]); }
  // The same for a part of the field.
  double number(const TableRow& row, std::size_t column, std::string_view text) const;

 private:
  std::vector<std::string> header_;
  std::vector<TableRow> rows_;
  std::vector<char> decimal_marks_;  // of each column; 0 where its numbers do not tell
  char separator_ = ',';
};

}  // namespace kempe
