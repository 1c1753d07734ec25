#include "kempe/formats/exact/variant_formats.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/text.hpp"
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

constexpr std::string_view kAfterField = " \t,;\"'<>()[]|`";

// The pages of Tatham's puzzles have the ID after a #. A spreadsheet may have taken its commas for its own.
std::optional<VariantField> tatham_puzzle(std::string_view text, std::string_view field, std::optional<int> colours) {
  constexpr std::size_t kLongestId = 1 << 19;
  const bool is_link = field.find(".html#") != std::string_view::npos;
  if (!is_link && (field.find(':') == std::string_view::npos || field[0] > '9')) return std::nullopt;
  text = text.substr(0, kLongestId);
  std::string id(text);
  if (is_link) id = percent_decoded(id.substr(id.find('#') + 1));
  id = fmt::to_string(fmt::join(tokens(id, kAfterField), ","));
  std::optional<GameId> game = tatham_map(id, colours);
  if (!game) game = tatham_solo(id);
  if (!game) return std::nullopt;
  const std::vector<std::string_view> fields = tokens(text, kAfterField);
  // A link may encode its commas, and what does not read may be a title before a puzzle.
  const bool is_one_field = field.find('%') != std::string_view::npos || !game->puzzle.error.empty();
  const std::string_view last = fields[is_one_field ? 0 : std::min(game->fields, fields.size()) - 1];
  return VariantField{std::move(game->puzzle), static_cast<std::size_t>(last.end() - text.begin())};
}

}  // namespace

std::optional<VariantField> variant_field(std::string_view text, std::optional<int> colours) {
  constexpr auto kLinks = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"sudokupad.app/scl", "a link in SudokuPad's own format"},
       {"sudokupad.app/ctc", "a link in SudokuPad's own format"},
       {"f-puzzles.com/?id=", "a short link of f-puzzles"},
       {"/penpa-edit/", "a link of Penpa+"}});
  const std::string_view field = text.substr(0, text.find_first_of(kAfterField));
  for (const auto& [part, format] : kLinks) {
    if (field.find(part) != std::string_view::npos) return VariantField{{.error = refusal_of(format)}, field.size()};
  }
  if (const std::string_view items = iss_items_at(text, field); !items.empty()) {
    return VariantField{iss_field(items), items.size()};
  }
  if (std::optional<EmbeddedPuzzle> puzzle = fpuzzles_link(field))
    return VariantField{std::move(*puzzle), field.size()};
  return tatham_puzzle(text, field, colours);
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
