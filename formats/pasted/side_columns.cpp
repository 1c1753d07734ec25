#include "kempe/formats/pasted/side_columns.hpp"

#include <algorithm>

#include "kempe/core/text.hpp"
#include "kempe/formats/pasted/json_puzzles.hpp"
#include "kempe/formats/text/csv.hpp"

namespace kempe {

SideColumns::SideColumns(const std::vector<std::string>& header, char separator) : separator_(separator) {
  for (std::size_t place = 0; place < header.size(); ++place) {
    const Bearing bearing = bearing_of(header[place]);
    if (bearing != Bearing::kUnknown && bearing != Bearing::kAccount)
      columns_.push_back({place, header[place], bearing});
  }
}

std::optional<SideColumns> SideColumns::under(std::string_view line) {
  const auto is_name = [](const std::string& field) {
    const std::vector<std::string_view> words = tokens(field, " _-");
    return words.empty() || (words.size() <= 3 && !parse_int(words.back()));
  };
  const auto is_of_puzzles = [&](const std::string& field) {
    return is_name(field) && std::ranges::any_of(tokens(lower_case(field), " _-"), names_puzzle);
  };
  const auto has_space = [](const std::string& field) { return field.find(' ') != std::string::npos; };
  for (const char separator : kFieldSeparators) {
    if (line.find(separator) == std::string_view::npos) continue;
    std::vector<std::string> fields = csv_fields(line, separator);
    const bool is_prose =
        separator == ',' && line.find(", ") != std::string_view::npos && std::ranges::any_of(fields, has_space);
    if (is_prose || fields.size() < 2) continue;
    if (std::ranges::any_of(fields, is_of_puzzles)) return SideColumns(fields, separator);
    if (!std::ranges::all_of(fields, is_name)) continue;
    // The puzzle has some other name, which may be this.
    std::ranges::replace_if(
        fields, [](const std::string& field) { return lower_case(trim(field)) == "cells"; }, "");
    return SideColumns(fields, separator);
  }
  return std::nullopt;
}

void SideColumns::apply(const std::vector<std::string>& fields, LineShape& puzzle) const {
  for (const auto& [place, name, bearing] : columns_) {
    if (place >= fields.size() || fields[place] == puzzle.regions || fields[place] == puzzle.symbols ||
        !changes_puzzle(bearing, fields[place]))
      continue;
    const std::string lower = lower_case(name);
    if (lower == "geometry") {
      puzzle.geometry = fields[place];
    } else if (lower == "regions") {
      puzzle.regions = fields[place];
    } else {
      puzzle = {.kind = LineShape::Kind::kEmbedded, .number = puzzle.number, .error = unread_fault(name)};
      return;
    }
  }
}

void SideColumns::apply(std::string_view row, LineShape& puzzle) const {
  const bool is_drawn = puzzle.kind == LineShape::Kind::kEmpty || puzzle.kind == LineShape::Kind::kBorder;
  if (is_empty() || is_drawn || row.find(separator_) == std::string_view::npos) return;
  apply(csv_fields(row, separator_), puzzle);
}

}  // namespace kempe
