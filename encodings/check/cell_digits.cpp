#include "kempe/encodings/check/cell_digits.hpp"

#include <algorithm>

namespace kempe {
namespace {

// Whether this statement alone leaves the candidate no way to hold.
bool excludes(const Geometry& geometry, const Statement& statement, Candidate candidate) {
  return std::ranges::all_of(statement.all, [&](Candidate each) { return each == candidate; }) &&
         std::ranges::all_of(statement.then, [&](Candidate each) { return geometry.conflict(each, candidate); });
}

}  // namespace

WideCells cells_of_constraints(const Geometry& geometry, const std::vector<int>& constraints) {
  WideCells cells;
  for (const int place : constraints) cells |= WideCells::from(cited_cells(geometry.definitions()[place]));
  return cells;
}

std::vector<Candidates> digits_left(const Geometry& geometry, const Statements& statements,
                                    const std::vector<int>& constraints) {
  WideCells wanted = cells_of_constraints(geometry, constraints);
  WideCells filled = wanted;
  WideCells named;
  for (const Statement& statement : statements) {
    for (const Candidate candidate : statement.all) named.insert(candidate.cell);
    for (const Candidate candidate : statement.then) named.insert(candidate.cell);
    if (!statement.all.empty() || statement.then.empty()) continue;
    const Cell cell = statement.then.front().cell;
    if (std::ranges::all_of(statement.then, [&](Candidate each) { return each.cell == cell; })) filled.insert(cell);
  }
  for (const WideCells& house : geometry.masks<WideCells>().houses) {
    if (house.within(filled)) wanted |= house;
  }
  std::vector<Candidates> left;
  for (const Cell cell : wanted& named) {
    Candidates& own = left.emplace_back();
    for (const Digit digit : geometry.digits()) {
      const auto is_against = [&](const Statement& statement) { return excludes(geometry, statement, {cell, digit}); };
      if (std::ranges::none_of(statements, is_against)) own.push_back({cell, digit});
    }
  }
  return left;
}

}  // namespace kempe
