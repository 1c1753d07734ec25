#include "support/puzzles.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include <gtest/gtest.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/search/count.hpp"
#include "kempe/solver/solver.hpp"

namespace kempe::test {

std::vector<int> shuffled(Random& random, int count) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  return order;
}

Position position_of(const std::string& text, const std::string& geometry) {
  return read_position(text, GeometrySpec(geometry));
}

Position with_cells(const std::string& marks, const std::string& geometry) {
  Position position = position_of(std::string(81, '.'), geometry);
  for (const std::string_view entry : tokens(marks, " ")) {
    const auto [row, column] = parse_row_column(entry.substr(0, 4));
    for (Digit digit = 0; digit < 9; ++digit) {
      if (entry.find(static_cast<char>('1' + digit), 5) == std::string::npos)
        position.remove({9 * row + column, digit});
    }
  }
  return position;
}

Position with_places(int digit, const std::vector<std::string>& lists, const std::string& geometry) {
  Position position = position_of(std::string(81, '.'), geometry);
  const Grid<NarrowCells> grid(position);
  for (const std::string& list : lists) {
    NarrowCells kept;
    for (const std::string_view name : tokens(list, " ")) {
      const auto [row, column] = parse_row_column(name);
      kept.insert(9 * row + column);
    }
    House house = grid.house_count() - 1;
    while (!kept.within(grid.house(house))) --house;
    for (const Cell cell : grid.house(house) - kept) position.remove({cell, digit - 1});
  }
  return position;
}

Candidates candidates_of(const Position& position, const std::string& names) {
  Candidates candidates;
  for (const std::string_view name : tokens(names, " "))
    candidates.push_back(parse_candidate(position.geometry(), name));
  return candidates;
}

std::string names_of(const Position& position, const Candidates& candidates) {
  std::string names;
  for (const Candidate candidate : std::set(candidates.begin(), candidates.end())) {
    names += (names.empty() ? "" : " ") + candidate_name(position.geometry(), candidate);
  }
  return names;
}

std::vector<Step> proved_steps(const Position& position, const std::string& rules) {
  std::vector<Step> steps;
  for (const auto& [step, check] : Solver({select_rules(rules)}).list_steps(position).steps) {
    EXPECT_EQ(check.verdict, Verdict::kProved) << position_line(position) << '\n' << step.text << '\n' << check.reason;
    steps.push_back(step);
  }
  return steps;
}

std::string removed_by(const Position& position, const std::string& rules) {
  Candidates removed;
  for (const Step& step : proved_steps(position, rules))
    removed.insert(removed.end(), step.remove.begin(), step.remove.end());
  return names_of(position, removed);
}

Position fixpoint(const Position& position, const std::string& rules) {
  return Solver({.rules = select_rules(rules + ",-search"), .check = false}).solve(position).end;
}

Filling random_solution(const GeometryPtr& geometry, Random& random) {
  Position position(geometry, Filling(geometry->cell_count(), kBlank));
  Filling solution = count_by_search(position, 1).examples.at(0);
  const std::vector<Cell> cells = shuffled(random, geometry->cell_count());
  for (int i = 0; i < 3 * geometry->size(); ++i) {
    const std::vector<Digit> digits = position.candidates(cells[i]).list();
    Position next = position;
    next.place({cells[i], digits[random.below(static_cast<int>(digits.size()))]});
    const std::optional<SolutionCount> found = try_count_by_search(next, 1, 2000);
    if (!found || found->count == 0) continue;
    position = next;
    solution = found->examples.front();
  }
  return solution;
}

Position random_puzzle(const GeometryPtr& geometry, Random& random) {
  Filling givens = random_solution(geometry, random);
  for (const Cell cell : shuffled(random, geometry->cell_count())) {
    const Digit digit = std::exchange(givens[cell], kBlank);
    Position other(geometry, givens);
    other.remove({cell, digit});
    const std::optional<SolutionCount> found = try_count_by_search(other, 1, 300);
    if (!found || found->count > 0) givens[cell] = digit;
  }
  return {geometry, givens};
}

Position random_marks_puzzle(const GeometryPtr& geometry, Random& random) {
  std::vector<DigitSet> marks;
  for (const Digit digit : random_solution(geometry, random)) marks.push_back(DigitSet::of({digit}));
  const int size = geometry->size();
  const std::vector<int> order = shuffled(random, geometry->cell_count() * size);
  for (std::size_t i = 0; i < order.size() * 3 / 4; ++i) {
    const DigitSet before = marks[order[i] / size];
    marks[order[i] / size].insert(order[i] % size);
    const std::optional<SolutionCount> found = try_count_by_search(Position::from_marks(geometry, marks), 2, 20);
    if (!found || found->count > 1) marks[order[i] / size] = before;
  }
  return Position::from_marks(geometry, marks);
}

Candidate relabelled(const Geometry& geometry, Candidate candidate, const std::vector<Digit>& names, bool transpose) {
  const Cell mirrored = geometry.cell_at(geometry.column_of(candidate.cell), geometry.row_of(candidate.cell));
  return {transpose ? mirrored : candidate.cell, names[candidate.digit]};
}

Position relabelled(const Position& position, const std::vector<Digit>& names, bool transpose) {
  const Geometry& geometry = position.geometry();
  const auto image = [&](Candidate candidate) { return relabelled(geometry, candidate, names, transpose); };
  Filling givens(geometry.cell_count(), kBlank);
  Candidates placed;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (!position.is_filled(cell)) continue;
    placed.push_back(image({cell, position.filling()[cell]}));
    if (position.is_given(cell)) givens[placed.back().cell] = placed.back().digit;
  }
  Position result(position.shared_geometry(), givens);
  for (const Candidate candidate : placed) result.place(candidate);
  for (const Candidate candidate : position.deleted()) result.remove(image(candidate));
  return result;
}

}  // namespace kempe::test
