#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kempe {

inline constexpr std::string_view kFieldSeparators = ",;\t|";

// Whether a line between the rows of a table is none of them. A row may start with `#` too, as in "#12" and a
// spreadsheet's "#N/A".
bool is_remark(std::string_view line, char separator);

// Splits a row of a table, which may come in several lines. A quote opens a field only at its start.
class RowSplitter {
 public:
  explicit RowSplitter(char separator) : separator_(separator) {}

  // Returns whether the row is complete.
  bool add(std::string_view line);
  // Without their quotes and outer space.
  std::vector<std::string> take();

 private:
  char separator_;
  bool is_quoted_ = false;
  std::vector<std::string> fields_{1};
};

}  // namespace kempe
