#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kempe {

inline constexpr std::string_view kFieldSeparators = ",;\t|";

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
