#include "kempe/formats/pasted/saved_rows.hpp"

#include <optional>
#include <string_view>
#include <utility>

#include "kempe/core/text.hpp"
#include "kempe/formats/exact/sdk.hpp"
#include "kempe/formats/exact/three_grids.hpp"
#include "kempe/formats/pasted/grid_dashes.hpp"
#include "kempe/formats/pasted/grid_lines.hpp"
#include "kempe/formats/pasted/grid_rows.hpp"
#include "kempe/formats/pasted/row_cells.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

// The place of the first line from `at` that is neither empty nor a border.
std::size_t past_frame(LineQueue& lines, std::size_t at) {
  constexpr std::size_t kWidestGap = 12;
  const auto is_frame = [](const LineShape* line) {
    return line != nullptr && (line->kind == LineShape::Kind::kEmpty || line->kind == LineShape::Kind::kBorder);
  };
  for (const std::size_t end = at + kWidestGap; at < end && is_frame(lines.peek(at));) ++at;
  return at;
}

// Nothing if the word has a symbol that is no digit.
std::optional<DigitSet> shown_digits(std::string_view word, int size) {
  DigitSet digits;
  if (word.size() == 1 && is_blank_symbol(word[0], size)) return digits;
  for (const char symbol : word) {
    const Digit digit = digit_of(symbol).value_or(size);
    if (digit >= size) return std::nullopt;
    digits.insert(digit);
  }
  return digits;
}

// Moves `end` past the grid that follows it. The first cell that differs from a filled one ends the search.
std::optional<ShownGrid> peek_grid(LineQueue& lines, std::size_t& end, const Filling& filling, std::size_t size) {
  ShownGrid grid;
  for (std::size_t row = 0; row < size; ++row, ++end) {
    end = past_frame(lines, end);
    const LineShape* const line = lines.peek(end);
    if (line == nullptr || line->kind != LineShape::Kind::kCells || row_length(*line, size) != size) return {};
    for (std::size_t column = 0; column < size; ++column) {
      const std::string word =
          line->words.size() == size ? bare_marks(line->words[column]) : line->symbols.substr(column, 1);
      const std::optional<DigitSet> digits = shown_digits(word, static_cast<int>(size));
      const Digit filled = filling[grid.size()];
      if (!digits || (filled != kBlank && *digits != DigitSet::of({filled}))) return {};
      grid.push_back(*digits);
    }
  }
  // A row too many puts it in doubt.
  const LineShape* const next = lines.peek(end);
  return next != nullptr && next->kind == LineShape::Kind::kCells ? std::nullopt : std::optional(std::move(grid));
}

}  // namespace

std::vector<LineShape> take_sdk_state(LineQueue& lines, std::size_t size) {
  std::vector<LineShape> state;
  bool in_notes = false;
  while (const LineShape* line = lines.peek(0)) {
    const SdkSection section = sdk_section(line->text);
    if (section == SdkSection::kState || section == SdkSection::kNotes) {
      in_notes = section == SdkSection::kNotes;
    } else if (line->text.starts_with('[') || line->kind == LineShape::Kind::kEmbedded ||
               (!in_notes && !line->text.empty())) {
      break;
    }
    lines.drop();
    if (section != SdkSection::kState) continue;
    settle_dashes(lines, static_cast<int>(size));
    state = take_rows(lines, size);
  }
  return state;
}

bool heads_grid(LineQueue& lines, std::size_t at) {
  const LineShape* const next = lines.peek(at + 1);
  return next != nullptr && (next->kind == LineShape::Kind::kCells || next->kind == LineShape::Kind::kBorder);
}

std::vector<std::string> take_ss_moves(LineQueue& lines) {
  std::vector<std::string> moves;
  for (;;) {
    const std::size_t at = past_frame(lines, 0);
    const LineShape* const line = lines.peek(at);
    if (line == nullptr) return moves;
    const std::string& text = line->text;
    const bool goes_on = !moves.empty() && at == 0;
    const bool is_like_move =
        text.find_first_of("IE") == 0 &&
        (goes_on ? parse_int(text.substr(1, 1)).has_value() : text.size() >= 4 && parse_int(text.substr(1)));
    if (!is_like_move || (!goes_on && heads_grid(lines, at))) return moves;
    moves.push_back(text);
    lines.drop(at + 1);
  }
}

void take_grids_below(LineQueue& lines, Position& position) {
  constexpr std::size_t kSize = 9;
  if (position.geometry().size() != kSize || position.has_marks() || position.filling() != position.givens()) return;
  std::size_t end = 0;
  if (apply_grids_below(position, [&](const Filling& filling) { return peek_grid(lines, end, filling, kSize); })) {
    lines.drop(end);
  }
}

}  // namespace kempe
