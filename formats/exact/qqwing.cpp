#include "kempe/formats/exact/qqwing.hpp"

#include <algorithm>
#include <vector>

#include "kempe/core/text.hpp"

namespace kempe {
namespace {

// Stands for the puzzle once the list has shown that it is not QQWing's. Nothing solves it.
constexpr std::string_view kOtherList = "-";

bool is_open_cell(char symbol) { return symbol == '.'; }

// A grid that is nearly empty or over half full is more likely a stage of some work, which the full one ends.
bool solves_puzzle(std::string_view cells, std::string_view puzzle, const Geometry& geometry) {
  const auto keeps = [](char cell, char given) { return cell >= '1' && (cell == given || is_open_cell(given)); };
  if (geometry.size() != 9 || cells.size() != 81 || !std::ranges::equal(cells, puzzle, keeps)) return false;
  const auto blanks = std::ranges::count_if(puzzle, is_open_cell);
  if (2 * blanks < geometry.cell_count() || blanks + geometry.size() > geometry.cell_count()) return false;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (std::ranges::any_of(geometry.peers(cell), [&](Cell peer) { return cells[peer] == cells[cell]; })) return false;
  }
  return true;
}

}  // namespace

bool is_qqwing_remark(std::string_view line) {
  const std::vector<std::string_view> words = tokens(line, " \t,;\"");  // it may have been through a spreadsheet
  if (words.size() < 6 || !parse_int(words[0].substr(0, words[0].find('.')))) return false;
  return words[1] == "Round:" || (words[1].starts_with("puzzle") && words[3] == "in" && words[5] == "seconds.");
}

bool SolutionWatch::is_solution(std::string_view cells, const Geometry& geometry) {
  if (puzzle_ == kOtherList) return false;
  const bool solves = solves_puzzle(cells, puzzle_, geometry);
  // Puzzles and solutions take turns.
  puzzle_ = puzzle_.empty() ? cells : solves ? "" : kOtherList;
  return solves;
}

}  // namespace kempe
