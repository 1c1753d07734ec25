#include "kempe/formats/pasted/json_puzzles.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/outlines.hpp"
#include "kempe/core/text.hpp"
#include "kempe/formats/exact/constraint_json.hpp"
#include "kempe/formats/exact/fpuzzles.hpp"
#include "kempe/formats/exact/gnome_sudoku.hpp"
#include "kempe/formats/exact/iss_text.hpp"
#include "kempe/formats/exact/region_labels.hpp"
#include "kempe/formats/exact/variant_formats.hpp"
#include "kempe/formats/pasted/coded_fields.hpp"
#include "kempe/formats/pasted/json_members.hpp"
#include "kempe/formats/pasted/line_fields.hpp"
#include "kempe/formats/text/plain_text.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

using JsonKind = JsonTree::Kind;
using Found = std::vector<EmbeddedPuzzle>;

// The first that an object has wins.
constexpr auto kPuzzleNames =
    std::to_array<std::string_view>({"puzzle", "sudoku puzzle", "quiz", "quizzes", "question", "mission", "givens",
                                     "clues", "grid", "board", "sudoku", "puzzles"});

bool is_scalar(const JsonTree& tree) { return tree.kind == JsonKind::kWord || tree.kind == JsonKind::kText; }
bool is_cell(const JsonTree& tree) { return is_scalar(tree) && tree.text.size() < kSmallestPuzzle; }
bool is_list_of(const JsonTree& tree, bool (*is_member)(const JsonTree&)) {
  return tree.kind == JsonKind::kList && std::ranges::all_of(tree.members, is_member);
}
bool has_side(const JsonTree& list) { return list.members.size() >= kMinSize && list.members.size() <= kMaxSize; }

// A cell may be a list of its marks.
bool is_cell_or_marks(const JsonTree& tree) { return is_cell(tree) || is_json_row(tree); }
bool is_row(const JsonTree& tree) {
  if (tree.kind == JsonKind::kText) return tree.text.size() <= kMaxSize;
  return tree.members.size() <= kMaxSize && is_list_of(tree, is_cell_or_marks);
}
bool is_plain_grid(const JsonTree& tree) {
  return has_side(tree) && is_list_of(tree, is_json_row) && std::ranges::all_of(tree.members, has_side) &&
         std::ranges::count(tree.members, tree.members.size(), [](const JsonTree& row) { return row.members.size(); }) >
             1;
}

std::string word_of(const JsonTree& cell) {
  std::string word(trim(whole_figures(cell.text).value_or(cell.text)));
  for (const JsonTree& mark : cell.members) {
    const int number = parse_int(mark.text).value_or(0);
    word += number > 9 && number <= kMaxSize ? std::string(1, symbol_of(number - 1)) : mark.text;
  }
  return word.empty() ? "." : word;
}

std::string line_of(const JsonTree& row) {
  std::string line = row.text;
  for (const JsonTree& cell : row.members) line.append(word_of(cell)).append(" ");
  return line;
}

// The plain text of a list that has the form of one grid.
std::optional<std::string> grid_text(const JsonTree& list) {
  const bool is_flat = list.members.size() >= kSmallestPuzzle && is_list_of(list, is_cell_or_marks) &&
                       (list.members.size() > kMaxSize || is_list_of(list, is_cell));
  if (is_flat) return line_of(list);
  if (!has_side(list) || !is_list_of(list, is_row) || std::ranges::all_of(list.members, is_plain_grid)) return {};
  std::string text;
  for (const JsonTree& row : list.members) text.append(line_of(row)).append("\n");
  return text;
}

bool holds_cells(const std::string& text) {
  std::string symbols = text;
  std::erase_if(symbols, [](char symbol) { return !is_cell_symbol(symbol); });
  const bool is_grid = (symbols.size() >= kAboutWhole || exact_root(symbols.size())) && looks_like_puzzle(symbols);
  return is_grid || !puzzle_fields(text).empty();
}

// What stands where a puzzle must, so that reading it names its fault.
EmbeddedPuzzle broken(const JsonTree& tree) {
  const std::string text = tree.kind == JsonKind::kList ? grid_text(tree).value_or("") : tree.text;
  return {tree.line, text, text.empty() ? "this JSON value holds no puzzle" : ""};
}

Found find_in(const JsonTree& tree);

// Where one member of a list is a puzzle, all must be. A solution may follow its puzzle.
Found find_in_list(const JsonTree& list) {
  if (const std::optional<std::string> text = grid_text(list)) {
    return holds_cells(*text) ? Found{{list.line, *text}} : Found();
  }
  Found all;
  bool has_puzzle = false;
  const auto is_label = [&](const JsonTree& member) {
    return is_cell(member) && member.kind == JsonKind::kWord && member.key.empty();
  };
  for (const JsonTree& member : list.members) {
    Found found = find_in(member);
    has_puzzle |= !found.empty();
    if (found.empty() && !is_label(member)) found = {broken(member)};
    const bool is_solution = member.kind == JsonKind::kText && !all.empty() && member.text != all.back().text &&
                             (member.line == all.back().line || member.text.find_first_of(".0") == std::string::npos) &&
                             fills_in(member.text, all.back().text);
    if (!is_solution) std::ranges::move(found, std::back_inserter(all));
  }
  return has_puzzle ? all : Found();
}

// In our own JSON of a variant, the `puzzle` may have any number of cells, or none for an empty grid.
const JsonTree* puzzle_beyond_houses(const JsonTree& object) {
  const auto is_sign = [](const JsonTree& member) {
    return lists_constraints(member) || (member.key == "geometry" && goes_beyond_houses(member.text));
  };
  const auto puzzle = std::ranges::find(object.members, "puzzle", &JsonTree::key);
  if (puzzle == object.members.end() || puzzle->kind == JsonKind::kObject) return nullptr;
  return std::ranges::any_of(object.members, is_sign) ? &*puzzle : nullptr;
}

std::string cells_text(const JsonTree& puzzle) {
  if (std::ranges::all_of(puzzle.members,
                          [](const JsonTree& cell) { return is_scalar(cell) && cell.text.size() <= 2; })) {
    return line_of(puzzle);
  }
  if (std::optional<std::string> text = grid_text(puzzle)) return *text;
  std::string text;
  for (const JsonTree& row : puzzle.members) text.append(line_of(row)).append("\n");
  return text;
}

// A square grid of the object's `size`. It has no cells without one, or where an outline sets them.
EmbeddedPuzzle blank_grid(const JsonTree& object, long line) {
  const auto has_outline = [](const JsonTree& member) {
    return member.key == "geometry" && is_outline_name(lower_case(member.text.substr(0, member.text.find('+'))));
  };
  const auto stated = std::ranges::find(object.members, "size", &JsonTree::key);
  if (stated == object.members.end() || stated->text.empty() || std::ranges::any_of(object.members, has_outline))
    return {line};
  const int size = parse_int(whole_figures(stated->text).value_or(stated->text)).value_or(0);
  if (size >= kMinSize && size <= kMaxSize) return {line, std::string(std::size_t{1} * size * size, '.')};
  return {
      line, {}, fmt::format("`size` is a number from {} to {}, not '{}'", kMinSize, kMaxSize, excerpt(stated->text))};
}

// `sources` gets the members that hold the puzzles, in their order.
Found puzzles_of_object(const JsonTree& object, std::vector<const JsonTree*>& sources) {
  if (std::string fault = variant_format_fault(object); !fault.empty()) return {{object.line, {}, std::move(fault)}};
  if (const JsonTree* const puzzle = puzzle_beyond_houses(object)) {
    sources = {puzzle};
    const std::string cells = cells_text(*puzzle);
    return {cells.empty() ? blank_grid(object, puzzle->line) : EmbeddedPuzzle{puzzle->line, cells}};
  }
  if (std::optional<EmbeddedPuzzle> game = gnome_game(object)) {
    sources = {&*std::ranges::find(object.members, "cells", &JsonTree::key)};
    return {std::move(*game)};
  }
  const JsonTree* named = nullptr;
  for (const std::string_view name : kPuzzleNames) {
    const auto member = std::ranges::find(object.members, name, &JsonTree::key);
    if (member == object.members.end() || (member->kind == JsonKind::kWord && !member->text.empty())) continue;
    if (Found found = find_in(*member); !found.empty()) {
      const auto states_rules = [&](const JsonTree& other) { return &other != &*member && iss_puzzle(other.text); };
      if (std::ranges::any_of(object.members, states_rules)) return {{object.line, {}, kGivensBesideVariant}};
      sources = {&*member};
      return found;
    }
    if (named == nullptr) named = &*member;
  }
  Found all;
  // A `source` may link to the same puzzle, so like a solution it counts only where nothing else holds one.
  const auto rank_of = [](const std::string& key) {
    return names_solution(key) ? 2 : static_cast<int>(key == "source");
  };
  for (const int rank : {0, 1, 2}) {
    for (const JsonTree& member : object.members) {
      if (rank_of(member.key) != rank || names_puzzle(member.key) || holds_regions(member) ||
          lists_constraints(member) || member.key == "geometry")
        continue;
      Found found = find_in(member);
      if (!found.empty()) sources.push_back(&member);
      std::ranges::move(found, std::back_inserter(all));
    }
    if (!all.empty()) return all;
    if (named != nullptr && rank > 0) return {broken(*named)};
  }
  return all;
}

Found find_in(const JsonTree& tree) {
  // pandas writes a column as an object with the number of each row.
  const auto is_numbered = [](const JsonTree& member) { return parse_int(member.key).has_value(); };
  const bool is_column =
      names_puzzle(tree.key) && !tree.members.empty() && std::ranges::all_of(tree.members, is_numbered);
  if (tree.kind == JsonKind::kList || is_column) return find_in_list(tree);
  if (is_scalar(tree)) {
    if (std::optional<EmbeddedPuzzle> puzzle = iss_puzzle(tree.text, tree.line)) return {std::move(*puzzle)};
    Found coded = coded_puzzles(replaced(tree.text, "\n", " "), tree.line);
    return coded.empty() && holds_cells(tree.text) ? Found{{tree.line, tree.text}} : coded;
  }
  if (std::optional<EmbeddedPuzzle> puzzle = fpuzzles_puzzle(tree)) return {std::move(*puzzle)};
  std::vector<const JsonTree*> sources;
  Found found = puzzles_of_object(tree, sources);
  apply_members(tree, sources, found);
  return found;
}

}  // namespace

std::vector<EmbeddedPuzzle> json_puzzles(const JsonTree& tree) {
  const Found found = find_in(tree);
  return found.empty() ? Found{broken(tree)} : found;
}

bool is_json_row(const JsonTree& tree) { return tree.members.size() <= kMaxSize && is_list_of(tree, is_cell); }

bool names_puzzle(std::string_view name) { return std::ranges::count(kPuzzleNames, name) > 0; }

bool names_solution(std::string_view name) {
  return name.find("sol") != std::string_view::npos || name.starts_with("answer");
}

}  // namespace kempe
