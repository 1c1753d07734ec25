#pragma once

// Fields of CSV, read and written by libcsv.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace kempe {

inline constexpr std::string_view kFieldSeparators = ",;\t|";

// Whether a line between the rows of a table is none of them. A row may start with `#` too, as in "#12" and a
// spreadsheet's "#N/A".
bool is_remark(std::string_view line, char separator);

// Splits a row of a table, which may come in several lines. A quote opens a field only at its start, and what follows
// the closing one is more text of that field.
class RowSplitter {
 public:
  explicit RowSplitter(char separator);

  // Returns whether the row is complete.
  bool add(std::string_view line);
  // At least one field, each without its quotes and outer space. It ends the row.
  std::vector<std::string> take();

 private:
  static void end_field(void* text, std::size_t size, void* splitter);
  static void end_row(int sign, void* splitter);
  void start_field();

  std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
  char separator_;
  std::vector<std::string> fields_;
  bool is_complete_ = false;
};

// The fields of a row that has just this line.
std::vector<std::string> csv_fields(std::string_view line, char separator);

// The text as one field, in quotes if it needs them under any of the separators that spreadsheets use.
std::string as_csv_field(std::string_view text);

}  // namespace kempe
