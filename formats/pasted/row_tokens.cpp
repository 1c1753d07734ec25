#include "kempe/formats/pasted/row_tokens.hpp"

#include <algorithm>
#include <array>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/csv.hpp"
#include "kempe/formats/text/plain_text.hpp"

namespace kempe {
namespace {

// Beside semicolons or tabs, a comma may be a decimal mark: at most one in a field, apart from those in quotes.
bool has_decimal_commas(std::string_view row) {
  if (row.find(",0") == std::string_view::npos) return false;
  std::size_t commas = 0;
  std::size_t fields = 1;
  bool is_quoted = false;
  for (const char symbol : row) {
    if (symbol == '"') is_quoted = !is_quoted;
    commas += symbol == ',' && !is_quoted ? 1 : 0;
    fields += symbol == ';' || symbol == '\t' ? 1 : 0;
  }
  return fields > 1 && commas <= fields;
}

}  // namespace

std::vector<std::string> sheet_fields(std::string_view row) {
  // A sheet that was saved twice may have two kinds of separator in a row.
  const char separator = has_decimal_commas(row) ? ';' : ',';
  std::string line(row);
  std::ranges::replace_if(
      line, [](char symbol) { return symbol == ';' || symbol == '\t'; }, separator);
  if (line.find(separator) == std::string::npos) return {};
  if (std::ranges::count(line, '"') % 2 != 0) std::erase(line, '"');
  return csv_fields(line, separator);
}

bool means_nothing(std::string_view word) {
  const std::string lower = word.size() >= 3 && word.size() <= 4 ? lower_case(word) : "";
  return lower == "nan" || lower == "null" || lower == "none" || lower == "nil";
}

std::string plain_field(const std::string& field) {
  return means_nothing(field) || field == "NA" ? "." : whole_figures(field).value_or(field);
}

std::vector<RowWord> row_words(std::string_view row, std::string_view more_gaps) {
  enum class Role : char { kInWord, kGap, kBar };
  std::array<Role, 256> roles{};
  for (const std::string_view gaps : {std::string_view(" "), kSheetSeparators, more_gaps}) {
    for (const unsigned char gap : gaps) roles[gap] = Role::kGap;
  }
  for (const unsigned char bar : kBars) roles[bar] = Role::kBar;

  std::vector<RowWord> words;
  std::size_t bars = 0;
  std::size_t after_bar = 0;
  for (std::size_t start = 0, at = 0; at <= row.size(); ++at) {
    const Role role = at == row.size() ? Role::kGap : roles[static_cast<unsigned char>(row[at])];
    if (role == Role::kInWord) continue;
    if (at > start) words.push_back({row.substr(start, at - start), bars, start - after_bar});
    start = at + 1;
    if (role == Role::kBar) {
      ++bars;
      after_bar = start;
    }
  }
  return words;
}

}  // namespace kempe
