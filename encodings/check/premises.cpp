#include "kempe/encodings/check/premises.hpp"

#include <algorithm>
#include <cassert>
#include <map>

#include <fmt/format.h>

#include "kempe/core/sort_unique.hpp"
#include "kempe/core/words.hpp"

namespace kempe {
namespace {

Candidates truth_of_cell(const Position& position, Cell cell) {
  Candidates truth;
  for (Digit digit = 0; digit < position.geometry().size(); ++digit) {
    if (position.has({cell, digit})) truth.push_back({cell, digit});
  }
  return truth;
}

Candidates truth_of_house(const Position& position, House house, Digit digit) {
  Candidates truth;
  for (const Cell cell : position.geometry().cells(house)) {
    if (position.has({cell, digit})) truth.push_back({cell, digit});
  }
  return truth;
}

}  // namespace

bool is_truth(const Position& position, const Candidates& candidates) {
  if (candidates.empty()) return false;
  Candidates cited = candidates;
  sort_unique(cited);
  const Candidate first = cited.front();
  return cited == truth_of_cell(position, first.cell) ||
         std::ranges::any_of(position.geometry().houses_of(first.cell),
                             [&](House house) { return cited == truth_of_house(position, house, first.digit); });
}

std::vector<Candidates> every_truth(const Position& position) {
  const Geometry& geometry = position.geometry();
  std::vector<Candidates> truths(geometry.cell_count());
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) truths[cell] = truth_of_cell(position, cell);
  for (House house = 0; house < geometry.house_count(); ++house) {
    for (Digit digit = 0; digit < geometry.size(); ++digit) truths.push_back(truth_of_house(position, house, digit));
  }
  return truths;
}

std::vector<int> every_constraint(const Geometry& geometry) {
  std::vector<int> places;
  for (int place = 0; place < std::ssize(geometry.definitions()); ++place) {
    if (geometry.definitions()[place].has_relations()) places.push_back(place);
  }
  return places;
}

Formula formula_of(const Position& position, const Deadline& deadline) {
  const std::vector<Candidates> truths = every_truth(position);
  Formula formula = formula_of(position.geometry(), one_of_each(truths), deadline);
  formula.constraints = every_constraint(position.geometry());
  return formula;
}

std::string entry_fault(const Position& position, const Candidates& entry) {
  const Geometry& geometry = position.geometry();
  Candidates held = entry;
  sort_unique(held);
  for (const Candidate one : held) {
    if (position.is_given(one.cell)) return fmt::format("{} is a given", cell_name(geometry, one.cell));
    for (const Candidate other : held) {
      if (!geometry.conflict(one, other)) continue;
      return fmt::format("{} conflicts with {}", candidate_name(geometry, one), candidate_name(geometry, other));
    }
  }
  return {};
}

Formula other_fillings(const Position& position, const Candidates& entry) {
  assert(entry_fault(position, entry).empty());
  const Geometry& geometry = position.geometry();
  // The entry fills some cells, and places some digits in some houses. Another filling must meet just those truths.
  std::map<Truth, Candidates> ways;
  for (const Candidate own : entry) {
    ways[Truth::of_cell(own.cell)] = {};
    for (const House house : geometry.houses_of(own.cell)) ways[Truth::of_house(house, own.digit)] = {};
  }
  for (const Candidate own : entry) {
    const std::vector<House>& houses = geometry.houses_of(own.cell);
    for (const Digit digit : position.starting_marks(own.cell)) {
      const auto has_digit = [&](House house) { return ways.contains(Truth::of_house(house, digit)); };
      if (!std::ranges::all_of(houses, has_digit)) continue;
      ways[Truth::of_cell(own.cell)].push_back({own.cell, digit});
      for (const House house : houses) ways[Truth::of_house(house, digit)].push_back({own.cell, digit});
    }
  }
  Statements statements = {Statement::not_all_of(entry)};
  for (const auto& [truth, candidates] : ways) statements.push_back(Statement::one_of(candidates));
  return formula_of(geometry, statements);
}

std::string no_filling_words(const Position& position) {
  return fmt::format("no other filling {}leaves every house with the same digits",
                     position.has_marks() ? "within the starting marks " : "");
}

}  // namespace kempe
