#include "kempe/formats/pasted/json_members.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/exact/constraint_json.hpp"
#include "kempe/formats/exact/region_labels.hpp"
#include "kempe/formats/pasted/regions.hpp"
#include "kempe/formats/pasted/side_fields.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

using MemberKind = JsonTree::Kind;

// A symbol for each number.
std::string labels_of(const JsonTree& tree) {
  const int number = tree.kind == MemberKind::kWord ? parse_int(tree.text).value_or(0) : 0;
  std::string labels = number > 9 && number <= kMaxSize ? std::string(1, symbol_of(number - 1)) : tree.text;
  for (const JsonTree& member : tree.members) labels += labels_of(member);
  return labels;
}

// The width or height of a block, under a key such as `box_width`, or `w` within `block`.
int block_side(const JsonTree& object, const std::array<std::string_view, 5>& sides, std::string_view outer = "") {
  for (const JsonTree& member : object.members) {
    for (const std::string_view block : {"box", "block", "subgrid", "region"}) {
      if (outer.empty() && !member.key.starts_with(block)) continue;
      std::string_view side = std::string_view(member.key).substr(outer.empty() ? block.size() : 0);
      if (side.starts_with('_')) side.remove_prefix(1);
      const int inner = outer.empty() ? block_side(member, sides, block) : 0;
      if (inner > 0) return inner;
      if (!side.empty() && std::ranges::count(sides, side) > 0) return parse_int(member.text).value_or(0);
    }
  }
  return 0;
}

// Empty for the blocks that a grid has anyway.
std::string blocks_of(const JsonTree& object) {
  const int height = block_side(object, {"height", "h", "bh", "rows"});
  const int width = height == 0 ? 0 : block_side(object, {"width", "w", "bw", "cols", "columns"});
  const bool is_usual = width == 0 || std::max(height, width) > kMaxSize || squarest_divisor(height * width) == height;
  return is_usual ? "" : fmt::format("{}x{}", height, width);
}

// Its values, with the key for each that is true.
void add_settings(const JsonTree& tree, std::string& text) {
  for (const JsonTree& member : tree.members) {
    text.append(" ").append(member.text == "true" && !member.key.empty() ? member.key : member.text);
    add_settings(member, text);
  }
}

// Whether anything in it is on, or is not empty.
bool is_set(const JsonTree& tree) {
  std::string text = tree.text;
  add_settings(tree, text);
  return !is_plain_value(text);
}

// Whether it is a switch that adds a rule or takes the blocks away.
bool is_rule_switch(const JsonTree& tree, std::string_view key) {
  if (tree.text == "true") return key == "x" || key.find("rule") != std::string_view::npos;
  for (const std::string_view verb : {"is", "has", "use", "_"}) {
    if (key.starts_with(verb)) key.remove_prefix(verb.size());
  }
  return tree.text == "false" && (key == "boxes" || key == "blocks");
}

// Three or more cells by number. A date or a size has a large number or one twice, and digits or levels count up.
bool numbers_cells(const JsonTree& list) {
  std::set<int> cells;
  for (const JsonTree& member : list.members) cells.insert(parse_int(member.text).value_or(-1));
  if (cells.size() < 3 || cells.size() < list.members.size()) return false;
  const bool counts_up = *cells.begin() <= 1 && std::cmp_equal(1L + *cells.rbegin() - *cells.begin(), cells.size());
  return *cells.begin() >= 0 && *cells.rbegin() <= kMaxSize * kMaxSize && !counts_up;
}

bool is_cell_name(std::string_view text) {
  const std::size_t column = text.find_first_not_of("0123456789", 1);
  return (text.starts_with('r') || text.starts_with('R')) && column > 1 && column < text.size() - 1 &&
         (text[column] == 'c' || text[column] == 'C') && parse_int(text.substr(column + 1, 1));
}

// Cells come by name, as numbers in a list, or as a row and a column.
bool names_cells(const JsonTree& tree, bool is_in_list) {
  const auto is_number = [](const JsonTree& member) { return parse_int(member.text) || member.text == "true"; };
  const auto is_row_key = [](const JsonTree& member) { return member.key == "row" || member.key == "r"; };
  if (tree.kind == MemberKind::kObject) return is_in_list && std::ranges::any_of(tree.members, is_row_key);
  if (tree.kind == MemberKind::kList) {
    const bool may_be_grid = tree.members.size() > kMaxSize && exact_root(tree.members.size());
    if (!is_in_list && !may_be_grid) return numbers_cells(tree);
    return tree.members.size() >= 2 && std::ranges::any_of(tree.members, is_number) && is_set(tree);
  }
  if (looks_like_regions(tree.text)) return true;
  if (!is_cell_name(tree.text)) return false;
  const std::vector<std::string_view> words = tokens(tree.text, " ,;-");
  return is_in_list || (words.size() > 1 && std::ranges::all_of(words, is_cell_name));
}

// A word for each cell of a grid, as JSON or as text.
void add_cell_words(const JsonTree& tree, std::vector<std::string_view>& words) {
  if (tree.kind != MemberKind::kList) words.emplace_back(tree.text);
  for (const JsonTree& member : tree.members) add_cell_words(member, words);
}

// Whether the list is a mask of the puzzle's givens or blanks, or the puzzle at another stage: the two share digits,
// and differ in none.
bool is_same_grid(const JsonTree& list, std::string_view puzzle) {
  std::vector<std::string_view> own;
  add_cell_words(list, own);
  std::vector<std::string_view> given = tokens(puzzle, " \n");
  if (given.size() != own.size()) {
    given.clear();
    for (const char& symbol : puzzle) {
      if (is_cell_symbol(symbol)) given.emplace_back(&symbol, 1);
    }
  }
  for (const bool marks_blanks : {false, true}) {
    const auto masks = [&](std::string_view flag, std::string_view cell) {
      return is_plain_value(cell) == marks_blanks ? flag == "1" || flag == "true" : flag == "0" || flag == "false";
    };
    if (std::ranges::equal(own, given, masks)) return true;
  }
  long shared = 0;
  const auto agree = [&](std::string_view one, std::string_view other) {
    if (is_plain_value(one) || is_plain_value(other)) return true;
    ++shared;
    return one == other;
  };
  return std::ranges::equal(own, given, agree) && shared > 0;
}

// The member that may change the puzzle: this one or one within it. Members of a list go by its name.
const JsonTree* unread_in(const JsonTree& tree, const JsonTree& named, Bearing bearing, bool is_in_list) {
  if (bearing == Bearing::kAccount) return nullptr;
  const bool takes_all = bearing == Bearing::kRule || (bearing == Bearing::kCells && !tree.members.empty()) ||
                         (named.key == "rules" && tree.kind == MemberKind::kObject);
  if (takes_all) return is_set(tree) ? &named : nullptr;
  if (is_rule_switch(tree, named.key) || changes_puzzle(bearing, tree.text) || names_cells(tree, is_in_list))
    return &named;
  for (const JsonTree& member : tree.members) {
    const bool is_listed = tree.kind == MemberKind::kList;
    const JsonTree* const found = is_listed ? unread_in(member, named, bearing, true)
                                            : unread_in(member, member, bearing_of(member.written_key), is_in_list);
    if (found != nullptr) return found;
  }
  return nullptr;
}

// These stand beside a position in kempe's own output, and tell of a step or a pattern in it. The signs show that
// output.
bool is_own_account(const JsonTree& member, const JsonTree& object) {
  constexpr auto kKeys =
      std::to_array<std::string_view>({"cells", "house", "digits", "place", "remove", "truths", "closed", "argument",
                                       "worksheet", "bindings", "labels", "parts", "where", "found", "cites"});
  constexpr auto kOwnSigns =
      std::to_array<std::string_view>({"truths", "worksheet", "bindings", "witness", "verdict", "step", "solves"});
  const auto is_sign = [&](const JsonTree& other) {
    return other.kind != MemberKind::kWord && std::ranges::count(kOwnSigns, other.key) > 0;
  };
  return (std::ranges::count(kKeys, member.key) > 0 && std::ranges::any_of(object.members, is_sign)) ||
         (member.key == "marks" && std::ranges::count(object.members, "witness", &JsonTree::key) > 0);
}

const JsonTree* unread_member(const JsonTree& member, const JsonTree& object, bool is_source,
                              const std::vector<EmbeddedPuzzle>& puzzles) {
  if (is_own_account(member, object)) return nullptr;
  const Bearing bearing = bearing_of(member.written_key);
  if (is_source) return bearing == Bearing::kRule ? &member : nullptr;
  if ((bearing == Bearing::kUnknown || member.key == "cells") && member.kind == MemberKind::kList) {
    // A column of a table has a value for each puzzle.
    const bool is_column =
        puzzles.size() > 1 && member.members.size() == puzzles.size() && member.members[0].members.empty();
    if (is_column || is_same_grid(member, puzzles.front().text)) return nullptr;
  }
  return unread_in(member, member, bearing, false);
}

}  // namespace

bool holds_regions(const JsonTree& member) {
  constexpr auto kOtherNames =
      std::to_array<std::string_view>({"layout", "areas", "shapes", "jigsaw", "boxes", "blocks"});
  return member.key == "regions" ||
         (std::ranges::count(kOtherNames, member.key) > 0 && looks_like_regions(labels_of(member)));
}

void apply_members(const JsonTree& object, const std::vector<const JsonTree*>& sources,
                   std::vector<EmbeddedPuzzle>& puzzles) {
  if (puzzles.empty()) return;
  EmbeddedPuzzle said{.geometry = blocks_of(object)};
  const JsonTree* constraints = nullptr;
  auto source = sources.begin();
  for (const JsonTree& member : object.members) {
    const bool is_source = source != sources.end() && *source == &member;
    if (is_source) ++source;
    if (member.key == "geometry" && member.kind == MemberKind::kText) {
      said.geometry = member.text;
    } else if (lists_constraints(member) && constraints == nullptr) {
      constraints = &member;
    } else if (holds_regions(member)) {
      said.regions = labels_of(member);
    } else if (const JsonTree* const unread = unread_member(member, object, is_source, puzzles)) {
      // A list of kinds is most likely `constraints` misspelt.
      const bool lists_kinds = member.kind == MemberKind::kList && unread->key == "kind";
      if (said.error.empty()) said.error = unread_fault((lists_kinds ? member : *unread).written_key);
    }
  }
  try {
    if (constraints != nullptr) said.geometry = with_constraints(said.geometry, *constraints);
    for (EmbeddedPuzzle& puzzle : puzzles) {
      if (goes_beyond_houses(said.geometry) || goes_beyond_houses(puzzle.geometry)) {
        puzzle.geometry = joined_geometry(puzzle.geometry, said.geometry);
      }
    }
  } catch (const InputError& error) {
    said.error = error.what();
  }
  for (EmbeddedPuzzle& puzzle : puzzles) {
    if (puzzle.geometry.empty()) puzzle.geometry = said.geometry;
    if (puzzle.regions.empty()) puzzle.regions = said.regions;
    if (puzzle.error.empty()) puzzle.error = said.error;
  }
}

}  // namespace kempe
