#include "kempe/formats/pasted/coded_fields.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "kempe/core/text.hpp"
#include "kempe/formats/exact/sudokuwiki.hpp"
#include "kempe/formats/exact/variant_formats.hpp"
#include "kempe/formats/exact/workbench_link.hpp"
#include "kempe/formats/pasted/line_fields.hpp"
#include "kempe/formats/text/plain_text.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

// Each code is a long run with letters in it. Most lines have none, and are spared the search.
bool may_hold_code(std::string_view line) {
  constexpr std::size_t kShortestCode = 8;
  std::size_t length = 0;
  bool has_letter = false;
  for (char last = ' '; const char symbol : line) {
    const bool is_gap = symbol == ' ' || symbol == '\t' || symbol == ',' || symbol == '|';
    length = is_gap ? 0 : length + 1;
    has_letter = !is_gap && (has_letter || (symbol >= 'A' && symbol != 'x'));
    if (has_letter && length >= kShortestCode) return true;
    // The givens of a killer may be two letters, but its game ID starts as in `6jk:`.
    if (symbol == ':' && length > 2 && (last == 'j' || last == 'k' || last == 'x')) return true;
    last = symbol;
  }
  return false;
}

// Empty if it has none.
std::string own_cells(const EmbeddedPuzzle& puzzle) {
  const std::vector<std::string> fields = puzzle_fields(replaced(puzzle.text, "+", ""));
  return fields.empty() ? "" : fields.front();
}

// Whether the cells are the start or the solution of the puzzle.
bool is_stage_of(const std::string& cells, const EmbeddedPuzzle& puzzle) {
  const std::string own = own_cells(puzzle);
  return !own.empty() && (fills_in(cells, own) || fills_in(own, cells));
}

bool has_blank_cell(const std::string& cells) {
  return std::ranges::any_of(cells, [](char symbol) { return is_blank_symbol(symbol, 0); });
}

// Whether any of the fields is the start of a puzzle with givens that the variant lacks.
bool has_other_givens(const std::vector<std::string>& fields, const EmbeddedPuzzle& variant) {
  const std::string own = own_cells(variant);
  return std::ranges::any_of(fields, [&](const std::string& cells) {
    return has_blank_cell(cells) && cells.size() == own.size() && !fills_in(own, cells);
  });
}

// Beside a puzzle, a title may look like a game ID, and a note may hold part of a link. Neither names a rule.
bool are_notes(const std::vector<EmbeddedPuzzle>& faults, std::string_view line,
               const std::vector<std::string>& fields) {
  return std::ranges::any_of(fields, has_blank_cell) && line.find('~') == std::string_view::npos &&
         std::ranges::none_of(faults, &EmbeddedPuzzle::has_unknown_kind);
}

}  // namespace

std::vector<EmbeddedPuzzle> coded_puzzles(std::string_view line, long number, const Alphabet& alphabet) {
  if (!may_hold_code(line)) return {};
  const std::string plain = plain_text(line);
  std::vector<EmbeddedPuzzle> puzzles;
  const auto take = [&](std::optional<EmbeddedPuzzle> puzzle) {
    if (!puzzle) return false;
    puzzle->line = number;
    // A link in Markdown may be its own label.
    if (puzzles.empty() || puzzles.back().text != puzzle->text || puzzles.back().geometry != puzzle->geometry)
      puzzles.push_back(std::move(*puzzle));
    return true;
  };
  std::vector<EmbeddedPuzzle> faults;
  bool has_variant = false;
  std::string rest;
  std::size_t used = 0;  // a variant may go on beyond its first field
  for (const std::string_view word : tokens(plain, " \t\"'<>()[]|`")) {
    if (take(workbench_puzzle(word))) continue;
    for (const std::string_view field : tokens(word, ",;")) {
      const auto start = static_cast<std::size_t>(field.data() - plain.data());
      if (start < used) continue;
      if (std::optional<VariantField> variant = variant_field(std::string_view(plain).substr(start), alphabet.size())) {
        used = start + variant->length;
        variant->puzzle.line = number;
        if (variant->puzzle.error.empty()) {
          has_variant = take(std::move(variant->puzzle));
        } else if (faults.empty()) {
          faults.push_back(std::move(variant->puzzle));
        }
      } else if (!take(sudokuwiki_puzzle(field))) {
        rest.append(field).append(" ");
      }
    }
  }
  if (puzzles.empty() && faults.empty()) return {};
  const std::vector<std::string> others = puzzle_fields(rest, alphabet);
  // Cells beside a variant are its givens or its solution, and no puzzle without its rules.
  if (has_variant) {
    if (has_other_givens(others, puzzles.front())) return {{number, {}, kGivensBesideVariant}};
    puzzles.insert(puzzles.end(), faults.begin(), faults.end());
    return puzzles;
  }
  if (puzzles.empty()) return are_notes(faults, plain, others) ? puzzles : faults;
  const auto is_new = [&](const std::string& cells) {
    return cells.size() >= kAboutWhole && std::ranges::none_of(puzzles, [&](const auto& puzzle) {
             return puzzle.text.empty() || is_stage_of(cells, puzzle);
           });
  };
  if (std::ranges::any_of(others, is_new)) puzzles.push_back({number, rest});
  return puzzles;
}

}  // namespace kempe
