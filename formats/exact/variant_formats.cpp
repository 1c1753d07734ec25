#include "kempe/formats/exact/variant_formats.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/core/types.hpp"

namespace kempe {
namespace {

constexpr std::string_view kIssText = "the text of Interactive Sudoku Solver";

std::string refusal_of(std::string_view format) {
  return fmt::format("this is {}, a format for variants that is not read; give the puzzle's cells instead", format);
}

// Constraints, each a dot, a name and its arguments after tildes: `.~R1C5_5` or `.Cage~3~R1C1~R1C2`.
bool is_iss_text(std::string_view word) {
  const bool has_name = word.size() > 2 && word[1] >= 'A' && word[1] <= 'Z' && word[2] >= 'A';
  return word.starts_with(".~R") || (word.starts_with('.') && has_name && word.find('~') != std::string_view::npos);
}

// Whether the runs of blanks and the numbers make about a whole grid, as the letters of a title do not.
bool fills_solo_grid(std::string_view shape, std::string_view cells) {
  const std::vector<std::string_view> sides = tokens(shape, "abcdefghijklmnopqrstuvwxyz");
  long size = 1;
  for (std::size_t at = 0; at < sides.size() && at < 2; ++at) size *= parse_int(sides[at].substr(0, 2)).value_or(0);
  long count = std::ssize(tokens(cells, "_abcdefghijklmnopqrstuvwxyz"));
  for (const char symbol : cells) count += std::max(symbol - 'a' + 1, 0);
  return std::abs(count - size * size) <= size;
}

// The shape of a block or `9j`, with any options, a colon, and givens with a letter for each run of blanks.
bool is_game_id(std::string_view word) {
  const std::size_t colon = word.find(':');
  const std::size_t cross = word.find_first_not_of("0123456789");
  if (colon == std::string_view::npos || cross == 0 || (word[cross] != 'x' && word[cross] != 'j')) return false;
  const std::string_view cells = word.substr(colon + 1, word.find(',', colon) - colon - 1);
  return cells.find_first_not_of("0123456789_abcdefghijklmnopqrstuvwxyz") == std::string_view::npos &&
         cells.find_first_not_of("0123456789_x") != std::string_view::npos &&
         cells.find("00") == std::string_view::npos && cells.find("__") == std::string_view::npos;
}

// Whether the member is a list of rows with an object for each cell.
bool has_rows_of_objects(const JsonTree& object, std::string_view key) {
  const auto rows = std::ranges::find(object.members, key, &JsonTree::key);
  const auto is_row = [](const JsonTree& row) {
    return row.kind == JsonTree::Kind::kList && !row.members.empty() &&
           row.members.front().kind == JsonTree::Kind::kObject;
  };
  return rows != object.members.end() && rows->members.size() >= kMinSize && std::ranges::all_of(rows->members, is_row);
}

}  // namespace

std::string variant_format_fault(std::string_view word) {
  constexpr auto kLinks =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"f-puzzles.com/?load=", "a link of f-puzzles"},
                                                                    {"sudokupad.app/fpuz", "a link of SudokuPad"},
                                                                    {"sudokupad.app/scl", "a link of SudokuPad"},
                                                                    {"sudokupad.app/ctc", "a link of SudokuPad"},
                                                                    {"?puzzleid=fpuz", "a link of SudokuPad"},
                                                                    {"/penpa-edit/", "a link of Penpa+"},
                                                                    {"Interactive-Sudoku-Solver/?q=", kIssText}});
  for (const auto& [part, format] : kLinks) {
    if (word.find(part) != std::string_view::npos) return refusal_of(format);
  }
  if (is_iss_text(word)) return refusal_of(kIssText);
  if (!is_game_id(word)) return {};
  const std::size_t colon = word.find(':');
  const bool is_map = word.find('n') < colon;  // as in 20x15n30, with its number of regions
  if (!is_map && !fills_solo_grid(word.substr(0, colon), word.substr(colon + 1))) return {};
  return refusal_of(is_map ? "a game ID of Simon Tatham's Map" : "a game ID of Simon Tatham's Solo");
}

std::string variant_format_fault(const JsonTree& object) {
  const auto has = [&](std::string_view key) { return std::ranges::count(object.members, key, &JsonTree::key) > 0; };
  if (has_rows_of_objects(object, "grid") && has("size")) return refusal_of("the JSON of f-puzzles");
  return has_rows_of_objects(object, "cells") && has("regions") ? refusal_of("the JSON of SudokuPad") : "";
}

}  // namespace kempe
