#include "kempe/picture/looks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string_view>

#include <fmt/format.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

struct KindLook {
  std::string_view kind;
  FigureShape shape;
  std::string_view style;
  std::string_view words;   // with its number
  std::string_view number;  // the name of the one that it shows
  int usual = 0;            // which goes without saying
};

constexpr auto kKindLooks = std::to_array<KindLook>({
    {"anti-knight", FigureShape::kRule, "", "Anti-knight: cells a knight's move apart differ."},
    {"anti-king", FigureShape::kRule, "", "Anti-king: cells that touch differ."},
    {"non-consecutive", FigureShape::kRule, "", "Non-consecutive: digits that share a side do not differ by 1."},
    {"negative-white", FigureShape::kRule, "", "Digits that share a side with no dot do not differ by {}.",
     "difference"},
    {"negative-black", FigureShape::kRule, "", "Digits that share a side with no dot are not as 1 to {}.", "ratio"},
    {"negative-kropki", FigureShape::kRule, "", "All white and black dots are given."},
    {"negative-xv", FigureShape::kRule, "", "Every X and V is given."},
    {"cage", FigureShape::kCage, "cage", "cage: different digits, with this sum", "sum"},
    {"sum", FigureShape::kCage, "loose", "this sum; digits may repeat", "sum"},
    {"little-killer", FigureShape::kOutside, "pointer", "the sum of this diagonal", "sum"},
    {"thermo", FigureShape::kThermo, "thermo", "thermo: rises from the bulb"},
    {"arrow", FigureShape::kArrow, "shaft", "arrow: adds up to its circle or pill"},
    {"between", FigureShape::kBetween, "between", "between line: between its circles"},
    {"whisper", FigureShape::kLine, "whisper", "whisper: steps of {} or more", "difference", 5},
    {"renban", FigureShape::kSet, "renban", "renban: a run, in any order"},
    {"palindrome", FigureShape::kLine, "palindrome", "palindrome: the same both ways"},
    {"region-sum", FigureShape::kLine, "region-sum", "the same sum in each block"},
    {"white-dot", FigureShape::kDot, "white-dot", "differ by {}", "difference", 1},
    {"black-dot", FigureShape::kDot, "black-dot", "are as 1 to {}", "ratio", 2},
    {"x", FigureShape::kLetter, "X", "add up to 10"},
    {"v", FigureShape::kLetter, "V", "add up to 5"},
    {"greater-than", FigureShape::kChevron, "pointer", "points to the smaller"},
    {"odd", FigureShape::kDisc, "parity", "odd"},
    {"even", FigureShape::kSquare, "parity", "even"},
});

bool has_usual_lines(const Geometry& geometry) {
  const Outline& outline = geometry.outline();
  if (geometry.is_square() || outline.is_graph || outline.cell_count != outline.rows * outline.columns) return false;
  for (Cell cell = 0; cell < outline.cell_count; ++cell) {
    const auto is_in_line = [&](Cell peer) {
      return geometry.row_of(peer) == geometry.row_of(cell) || geometry.column_of(peer) == geometry.column_of(cell);
    };
    if (std::ranges::count_if(geometry.peers(cell), is_in_line) < outline.rows + outline.columns - 2) return false;
  }
  return true;
}

// A pill reads to the right or downwards.
bool is_pill(const Geometry& geometry, std::span<const Cell> cells) {
  const Point whole = move_between(geometry, cells.front(), cells.back());
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const Point move = move_between(geometry, cells[i - 1], cells[i]);
    if (move.length() != 1 || move.x + move.y != 1) return false;
  }
  return whole.x == 0 || whole.y == 0;
}

bool fits_shape(const Geometry& geometry, const Constraint& constraint, FigureShape shape) {
  const std::vector<Cell>& cells = constraint.cells;
  if (shape == FigureShape::kRule) return true;
  if (geometry.is_graph()) return false;
  if (shape == FigureShape::kOutside) return diagonal_move(geometry, cells).has_value();
  if (shape == FigureShape::kArrow) return is_pill(geometry, std::span(cells).first(number_of(constraint, "circle")));
  // An outline cannot say that a cell counts twice.
  if (shape == FigureShape::kCage) return WideCells::from(cells).size() == std::ssize(cells);
  if (shape != FigureShape::kDot && shape != FigureShape::kLetter && shape != FigureShape::kChevron) return true;
  return std::all_of(cells.begin() + 1, cells.end(),
                     [&](Cell cell) { return move_between(geometry, cells.front(), cell).length() == 1; });
}

std::string formula_of(const Geometry& geometry, const Constraint& constraint) {
  std::string words;
  for (std::size_t i = 0; i < constraint.cells.size(); ++i) {
    const int weight = constraint.weights.empty() ? 1 : constraint.weights[i];
    if (i > 0 || weight < 0) words += fmt::format("{1}{0}{1}", weight < 0 ? '-' : '+', i > 0 ? " " : "");
    if (std::abs(weight) != 1) words += fmt::format("{}×", std::abs(weight));
    words += cell_name(geometry, constraint.cells[i]);
  }
  std::vector<std::string> bounds;
  for (const auto& [name, before] : {std::pair("sum", ""), {"min", "at least "}, {"max", "at most "}}) {
    if (constraint.numbers.contains(name)) bounds.push_back(fmt::format("{}{}", before, number_of(constraint, name)));
  }
  return words + " is " + join_words(bounds);
}

std::string fillings_words(const Constraint& constraint) {
  constexpr std::size_t kMostListed = 12;
  if (constraint.fillings.size() > kMostListed) return fmt::format("one of {} fillings", constraint.fillings.size());
  std::vector<std::string> fillings;
  for (const std::vector<int>& filling : constraint.fillings) {
    std::string& symbols = fillings.emplace_back();
    for (const int value : filling) symbols += symbol_of(value - 1);
  }
  return join_words(fillings, "or");
}

// All that a constraint states, for one that has no shape to say it.
std::string spelled_out(const Geometry& geometry, const Constraint& constraint) {
  const std::string& kind = constraint.kind;
  const std::string cells = cell_list(geometry, constraint.cells);
  if (kind == "differ") return cells + " differ";
  if (kind == "table") return fmt::format("the table of {}: {}", cells, fillings_words(constraint));
  if (kind == "linear" || kind == "sum" || kind == "little-killer") return formula_of(geometry, constraint);
  std::string words = constraint.cells.empty() ? kind : fmt::format("{} on {}", kind, cells);
  for (const auto& [name, value] : constraint.numbers) words += fmt::format(", {} {}", name, value);
  return words;
}

Look look_of(const Geometry& geometry, const Constraint& constraint) {
  const auto* const known = std::ranges::find(kKindLooks, constraint.kind, &KindLook::kind);
  if (known == kKindLooks.end() || !fits_shape(geometry, constraint, known->shape)) {
    const std::string words =
        (constraint.name.empty() ? "" : constraint.name + ", as ") + spelled_out(geometry, constraint);
    return constraint.cells.empty() ? Look{FigureShape::kRule, "", capitalised(words) + '.'} : Look{.words = words};
  }
  Look look{known->shape, std::string(known->style), std::string(known->words)};
  if (known->number.empty()) return look;
  if (known->shape == FigureShape::kCage && constraint.numbers.empty())
    return {look.shape, look.style, "cage: different digits"};
  const int number = number_of(constraint, known->number);
  look.words = fmt::format(fmt::runtime(known->words), number);
  if (known->usual == 0 || number != known->usual) look.figure = std::to_string(number);
  if (look.shape == FigureShape::kLine && !look.figure.empty()) look.style += " unusual";
  return look;
}

}  // namespace

std::vector<Look> looks_of(const Geometry& geometry) {
  std::vector<Look> looks;
  int lettered = 0;
  const Look usual_lines{FigureShape::kRule, "", "Digits differ in each row and column."};
  for (const Constraint& constraint : geometry.constraints()) {
    const bool is_line = constraint.kind == "differ" && is_usual_line(geometry, constraint.cells);
    Look& look = looks.emplace_back(is_line ? usual_lines : look_of(geometry, constraint));
    if (look.shape == FigureShape::kLettered) look.figure = letter_name(lettered++);
  }
  for (const std::string_view part : split(geometry.frame_name(), "+")) {
    if (is_constraint_kind(part)) looks.push_back(look_of(geometry, {std::string(part)}));
  }
  if (has_usual_lines(geometry)) looks.push_back(usual_lines);
  return looks;
}

std::string letter_name(int number, char first) {
  constexpr int kLetters = 26;
  return (number < kLetters ? "" : letter_name(number / kLetters - 1, first)) +
         static_cast<char>(first + number % kLetters);
}

bool is_usual_line(const Geometry& geometry, const std::vector<Cell>& cells) {
  const auto is_line = [&](int (Geometry::*line_of)(Cell) const, int length) {
    return std::ssize(cells) == length && std::ranges::all_of(cells, [&](Cell cell) {
             return (geometry.*line_of)(cell) == (geometry.*line_of)(cells.front());
           });
  };
  const Outline& outline = geometry.outline();
  return (is_line(&Geometry::row_of, outline.columns) || is_line(&Geometry::column_of, outline.rows)) &&
         has_usual_lines(geometry);
}

Point move_between(const Geometry& geometry, Cell from, Cell to) {
  return {1.0 * (geometry.column_of(to) - geometry.column_of(from)),
          1.0 * (geometry.row_of(to) - geometry.row_of(from))};
}

bool cells_touch(const Geometry& geometry, Cell one, Cell other) {
  return move_between(geometry, one, other).length() < 2;
}

std::optional<Point> diagonal_move(const Geometry& geometry, const std::vector<Cell>& cells) {
  for (const auto& [down, right] : {std::pair(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
    bool is_whole = true;
    for (int i = -1; i <= std::ssize(cells); ++i) {
      const Cell there =
          geometry.find_cell(geometry.row_of(cells.front()) + i * down, geometry.column_of(cells.front()) + i * right);
      is_whole &= there == (i < 0 || i == std::ssize(cells) ? kNoCell : cells[i]);
    }
    if (is_whole) return Point{1.0 * right, 1.0 * down};
  }
  return std::nullopt;
}

}  // namespace kempe
