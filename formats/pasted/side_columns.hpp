#pragma once

// The columns of a table that bear on the puzzle of each row.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/formats/pasted/line_shape.hpp"
#include "kempe/formats/pasted/side_fields.hpp"

namespace kempe {

class SideColumns {
 public:
  explicit SideColumns(const std::vector<std::string>& header, char separator = ',');
  // Nothing unless the line is a header that speaks of puzzles.
  static std::optional<SideColumns> under(std::string_view line);

  bool is_empty() const { return columns_.empty(); }
  // Gives the puzzle of a row the geometry that the row names, or makes it an error.
  void apply(const std::vector<std::string>& fields, LineShape& puzzle) const;
  void apply(std::string_view row, LineShape& puzzle) const;

 private:
  struct Column {
    std::size_t place = 0;
    std::string name;
    Bearing bearing = Bearing::kUnknown;
  };

  std::vector<Column> columns_;
  char separator_;
};

}  // namespace kempe
