#include "kempe/encodings/check/cell_digits.hpp"

#include <algorithm>

#include "kempe/core/candidate_set.hpp"

namespace kempe {
namespace {

// Whether this statement alone leaves the candidate no way to hold.
bool excludes(const Geometry& geometry, const Statement& statement, Candidate candidate) {
  return std::ranges::all_of(statement.all, [&](Candidate each) { return each == candidate; }) &&
         std::ranges::all_of(statement.then, [&](Candidate each) { return geometry.conflict(each, candidate); });
}

WideCells cells_of_constraints(const Geometry& geometry, const std::vector<int>& constraints) {
  WideCells cells;
  for (const int place : constraints) cells |= WideCells::from(cited_cells(geometry.definitions()[place]));
  return cells;
}

}  // namespace

std::vector<Candidates> whole_cells_of(const Geometry& geometry, const Statements& statements,
                                       const std::vector<int>& constraints) {
  std::vector<Candidates> whole;
  for (const Cell cell : cells_of_constraints(geometry, constraints) - cells_with_a_digit(statements)) {
    whole.push_back(candidates_in(cell, geometry.digits()));
  }
  return whole;
}

DigitsLeft digits_left(const Geometry& geometry, const Statements& statements, const std::vector<int>& constraints) {
  WideCells wanted = cells_of_constraints(geometry, constraints);
  const WideCells filled = wanted | cells_with_a_digit(statements);
  WideCells named;
  for (const Statement& statement : statements) {
    for (const Candidate candidate : statement.all) named.insert(candidate.cell);
    for (const Candidate candidate : statement.then) named.insert(candidate.cell);
  }
  for (const WideCells& house : geometry.masks<WideCells>().houses) {
    if (house.within(filled)) wanted |= house;
  }
  DigitsLeft left;
  for (const Cell cell : wanted& named) {
    DigitSet& own = left.emplace_back(cell, DigitSet()).second;
    for (const Digit digit : geometry.digits()) {
      const auto is_against = [&](const Statement& statement) { return excludes(geometry, statement, {cell, digit}); };
      if (std::ranges::none_of(statements, is_against)) own.insert(digit);
    }
  }
  return left;
}

bool Unfillable::covers(const std::vector<int>& constraints, const DigitsLeft& left) const {
  const auto found = known_.find(constraints);
  return found != known_.end() && std::ranges::any_of(found->second, [&](const DigitsLeft& known) {
           auto own = left.begin();
           return std::ranges::all_of(known, [&](const std::pair<Cell, DigitSet>& cell) {
             while (own != left.end() && own->first < cell.first) ++own;
             return own != left.end() && own->first == cell.first && own->second.within(cell.second);
           });
         });
}

void Unfillable::add(const std::vector<int>& constraints, DigitsLeft left) {
  constexpr std::size_t kMostKept = 5000;  // to look through more would take as long as to ask again
  std::vector<DigitsLeft>& known = known_[constraints];
  if (known.size() == kMostKept) known.clear();
  known.push_back(std::move(left));
}

}  // namespace kempe
