#pragma once

// The tokenizer of puzzles and diagrams. It cuts a row of plain text into the fields of a spreadsheet, or into words
// between bars. What these mean as cells is for each reader to say.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kempe {

inline constexpr std::string_view kSheetSeparators = ",;\t";
inline constexpr std::string_view kBars = "|!:";

// Without their quotes and outer space. Nothing if the row has no separator.
std::vector<std::string> sheet_fields(std::string_view row);

// Whether it is a program's word for a missing value, such as NaN or None.
bool means_nothing(std::string_view word);
// The field as a person would write it: 3 for 3.0, and a dot for a missing value.
std::string plain_field(const std::string& field);

struct RowWord {
  std::string_view text;
  std::size_t bars = 0;    // to its left
  std::size_t offset = 0;  // from the last of those
};

// Spaces, separators and bars part the words, and so does each of `more_gaps`.
std::vector<RowWord> row_words(std::string_view row, std::string_view more_gaps = {});

}  // namespace kempe
