#include "kempe/formats/exact/gnome_sudoku.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "kempe/core/text.hpp"

namespace kempe {
namespace {

constexpr int kGnomeSize = 9;

const JsonTree* member_called(const JsonTree& object, std::string_view key) {
  const auto found = std::ranges::find(object.members, key, &JsonTree::key);
  return found == object.members.end() ? nullptr : &*found;
}

// Returns whether the entry is well-formed, and its cell still empty.
bool enter_gnome_cell(const JsonTree& entry, std::vector<SavedCell>& cells) {
  const JsonTree* const position = member_called(entry, "position");
  const JsonTree* const value = member_called(entry, "value");
  const JsonTree* const fixed = member_called(entry, "fixed");
  if (position == nullptr || position->members.size() != 2 || value == nullptr || fixed == nullptr) return false;
  const int row = parse_int(position->members[0].text).value_or(kGnomeSize);
  const int column = parse_int(position->members[1].text).value_or(kGnomeSize);
  const int number = parse_int(value->text).value_or(kGnomeSize + 1);
  if (row >= kGnomeSize || column >= kGnomeSize || number > kGnomeSize) return false;
  SavedCell& cell = cells[row * kGnomeSize + column];
  if (cell.digit != kBlank || (fixed->text != "true" && fixed->text != "false")) return false;
  cell = {number - 1, fixed->text == "true"};
  return true;
}

}  // namespace

std::optional<EmbeddedPuzzle> gnome_game(const JsonTree& object) {
  const JsonTree* const entries = member_called(object, "cells");
  const auto has_earmarks = [](const JsonTree& entry) { return member_called(entry, "earmarks") != nullptr; };
  if (entries == nullptr || std::ranges::none_of(entries->members, has_earmarks)) return std::nullopt;
  std::vector<SavedCell> cells(kGnomeSize * kGnomeSize);
  for (const JsonTree& entry : entries->members) {
    if (!enter_gnome_cell(entry, cells)) {
      return EmbeddedPuzzle{
          entry.line, {}, "a cell of GNOME Sudoku needs its own `position`, a `value` and `fixed`, all for 9x9"};
    }
  }
  return EmbeddedPuzzle{object.line, saved_text(cells)};
}

}  // namespace kempe
