#include "kempe/formats/exact/variant_formats.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "kempe/formats/exact/fpuzzles.hpp"
#include "kempe/formats/exact/iss_text.hpp"
#include "kempe/formats/exact/tatham_map.hpp"
#include "kempe/formats/exact/tatham_solo.hpp"
#include "kempe/formats/text/link.hpp"

namespace kempe {
namespace {

std::string refusal_of(std::string_view format) {
  return fmt::format("this is {}, a format for variants that is not read; give the puzzle's cells instead", format);
}

// The pages of Tatham's puzzles have the ID after a #.
std::optional<EmbeddedPuzzle> tatham_puzzle(std::string_view word, std::optional<int> colours) {
  const std::size_t page = word.find(".html#");
  const std::string id =
      page == std::string_view::npos ? std::string(word) : percent_decoded(word.substr(word.find('#', page) + 1));
  std::optional<EmbeddedPuzzle> map = tatham_map(id, colours);
  return map ? map : tatham_solo(id);
}

}  // namespace

std::optional<EmbeddedPuzzle> variant_puzzle(std::string_view word, std::optional<int> colours) {
  constexpr auto kLinks = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"sudokupad.app/scl", "a link in SudokuPad's own format"},
       {"sudokupad.app/ctc", "a link in SudokuPad's own format"},
       {"f-puzzles.com/?id=", "a short link of f-puzzles"},
       {"/penpa-edit/", "a link of Penpa+"}});
  const std::string_view field = word.substr(0, word.find_first_of(",;"));
  for (const auto& [part, format] : kLinks) {
    if (field.find(part) != std::string_view::npos) return EmbeddedPuzzle{.error = refusal_of(format)};
  }
  if (std::optional<EmbeddedPuzzle> puzzle = fpuzzles_link(field)) return puzzle;
  if (std::optional<EmbeddedPuzzle> puzzle = iss_word(field)) return puzzle;
  const bool may_be_id =
      field.find(':') != std::string_view::npos && (word[0] <= '9' || field.find('#') != std::string_view::npos);
  return may_be_id ? tatham_puzzle(word, colours) : std::nullopt;
}

std::string variant_format_fault(const JsonTree& object) {
  const bool has_regions = std::ranges::count(object.members, "regions", &JsonTree::key) > 0;
  return has_regions && has_rows_of_objects(object, "cells") ? refusal_of("the JSON of SudokuPad") : "";
}

bool has_rows_of_objects(const JsonTree& object, std::string_view key) {
  const auto rows = std::ranges::find(object.members, key, &JsonTree::key);
  const auto is_row = [](const JsonTree& row) {
    return row.kind == JsonTree::Kind::kList && !row.members.empty() &&
           row.members.front().kind == JsonTree::Kind::kObject;
  };
  return rows != object.members.end() && rows->members.size() >= kMinColours &&
         std::ranges::all_of(rows->members, is_row);
}

}  // namespace kempe
