#include "kempe/encodings/check/obligation.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "kempe/core/sort_unique.hpp"
#include "kempe/core/words.hpp"

namespace kempe {
namespace {

Candidates as_set(Candidates candidates) {
  sort_unique(candidates);
  return candidates;
}

// The variables of each cell, and of each digit in each house.
std::map<Truth, std::vector<int>> groups_of(const Geometry& geometry, const Candidates& variables) {
  std::map<Truth, std::vector<int>> groups;
  for (int variable = 1; variable <= std::ssize(variables); ++variable) {
    const auto [cell, digit] = variables[variable - 1];
    groups[Truth::of_cell(cell)].push_back(variable);
    for (const House house : geometry.houses_of(cell)) groups[Truth::of_house(house, digit)].push_back(variable);
  }
  return groups;
}

}  // namespace

Obligation obligation_of(const Geometry& geometry, const Step& step) {
  Obligation obligation;
  std::map<Candidate, int> numbers;
  const auto variable = [&](Candidate candidate) {
    const auto [known, is_new] = numbers.emplace(candidate, numbers.size() + 1);
    if (is_new) obligation.variables.push_back(candidate);
    return known->second;
  };
  for (const Candidates& truth : step.truths) {
    std::vector<int>& clause = obligation.premises.emplace_back();
    for (const Candidate candidate : truth) clause.push_back(variable(candidate));
  }
  for (const Candidates& entry : step.closed) {
    std::vector<int>& clause = obligation.premises.emplace_back();
    for (const Candidate candidate : entry) clause.push_back(-variable(candidate));
  }
  for (const Candidate candidate : step.place) obligation.denials.push_back(-variable(candidate));
  for (const Candidate candidate : step.remove) obligation.denials.push_back(variable(candidate));
  if (obligation.variables.size() < 2) return obligation;
  for (auto& [truth, group] : groups_of(geometry, obligation.variables)) {
    if (group.size() > 1) obligation.at_most_one.push_back(std::move(group));
  }
  return obligation;
}

void add_at_most_one(std::vector<std::vector<int>>& clauses, const std::vector<int>& group) {
  for (std::size_t i = 0; i < group.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) clauses.push_back({-group[i], -group[j]});
  }
}

bool is_truth(const Position& position, const Candidates& candidates) {
  if (candidates.empty()) return false;
  const Candidates cited = as_set(candidates);
  const auto [cell, digit] = cited.front();
  return cited == position.candidates_of(Truth::of_cell(cell)) ||
         std::ranges::any_of(position.geometry().houses_of(cell), [&, digit = digit](House house) {
           return cited == position.candidates_of(Truth::of_house(house, digit));
         });
}

OtherFilling other_filling(const Position& position, const Candidates& entry) {
  const Geometry& geometry = position.geometry();
  const Candidates held = as_set(entry);
  const std::map<Truth, std::vector<int>> used = groups_of(geometry, held);
  for (const auto& [truth, group] : used) {
    if (group.size() > 1) return {fmt::format("it fills {} twice", truth_name(geometry, truth)), {}};
  }

  // A cell may take a digit only if the puzzle allows it and each of the cell's houses has it in the entry.
  Candidates variables;
  std::vector<int> differs;
  for (const Candidate own : held) {
    if (position.is_given(own.cell)) return {fmt::format("{} is a given", cell_name(geometry, own.cell)), {}};
    for (const Digit digit : position.starting_marks(own.cell)) {
      const auto has_digit = [&](House house) { return used.contains(Truth::of_house(house, digit)); };
      if (!std::ranges::all_of(geometry.houses_of(own.cell), has_digit)) continue;
      variables.push_back({own.cell, digit});
      if (digit != own.digit) differs.push_back(static_cast<int>(variables.size()));
    }
  }
  OtherFilling other{{}, {differs}};
  std::map<Truth, std::vector<int>> groups = groups_of(geometry, variables);
  for (const auto& [truth, unused] : used) {
    const std::vector<int>& group = groups[truth];
    other.clauses.push_back(group);
    add_at_most_one(other.clauses, group);
  }
  return other;
}

}  // namespace kempe
