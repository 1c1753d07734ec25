#include "kempe/encodings/check/formula.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>

namespace kempe {
namespace {

void add_conflicts(const Geometry& geometry, Formula& formula, DeadlinePoll poll) {
  // Candidates that conflict share a cell or a digit. A large grid has too many other pairs to ask about.
  std::vector<std::vector<int>> in_cell(geometry.cell_count());
  std::vector<std::vector<int>> of_digit(geometry.size());
  const auto candidate = [&](int variable) { return formula.variables[variable - 1]; };
  for (int variable = 1; variable <= std::ssize(formula.variables); ++variable) {
    in_cell[candidate(variable).cell].push_back(variable);
    of_digit[candidate(variable).digit].push_back(variable);
  }
  for (int one = 1; one <= std::ssize(formula.variables); ++one) {
    poll.tick();
    for (const std::vector<int>* others : {&in_cell[candidate(one).cell], &of_digit[candidate(one).digit]}) {
      for (const int other : *others) {
        if (one < other && geometry.conflict(candidate(one), candidate(other))) {
          formula.clauses.push_back({-one, -other});
        }
      }
    }
  }
}

}  // namespace

Statements one_of_each(const std::vector<Candidates>& lists) {
  Statements statements;
  for (const Candidates& list : lists) statements.push_back(Statement::one_of(list));
  return statements;
}

WideCells cells_with_a_digit(const Statements& statements) {
  WideCells cells;
  for (const Statement& statement : statements) {
    if (!statement.all.empty() || statement.then.empty()) continue;
    const Cell cell = statement.then.front().cell;
    if (std::ranges::all_of(statement.then, [&](Candidate each) { return each.cell == cell; })) cells.insert(cell);
  }
  return cells;
}

Formula formula_of(const Geometry& geometry, const Statements& statements, const Deadline& deadline) {
  Formula formula{.filled = cells_with_a_digit(statements)};
  std::vector<int> numbers(static_cast<std::size_t>(geometry.cell_count()) * geometry.size());  // 0 until mentioned
  const auto variable = [&](Candidate candidate) {
    assert(is_in_grid(geometry, candidate));
    int& number = numbers[candidate.cell * geometry.size() + candidate.digit];
    if (number == 0) {
      formula.variables.push_back(candidate);
      number = static_cast<int>(formula.variables.size());
    }
    return number;
  };
  for (const Statement& statement : statements) {
    Clause& clause = formula.clauses.emplace_back();
    for (const Candidate candidate : statement.all) clause.push_back(-variable(candidate));
    for (const Candidate candidate : statement.then) clause.push_back(variable(candidate));
  }
  add_conflicts(geometry, formula, DeadlinePoll(deadline));
  return formula;
}

}  // namespace kempe
