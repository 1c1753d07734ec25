#include "kempe/rules/engines/relation_words.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/words.hpp"
#include "kempe/rules/engines/candidate_words.hpp"
#include "kempe/rules/engines/puzzle_relations.hpp"

namespace kempe {
namespace {

std::string relation_subject(const Geometry& geometry, const Relation& relation) {
  const HouseSum* const sum = relation.house_sum();
  return sum == nullptr ? relation.name(geometry) : house_sum_words(geometry, *sum) + ". That";
}

// The sets of digits that its cells can hold, if they all differ and there are few enough to list.
std::vector<DigitSets::Set> few_sets(const Position& position, const Relation& relation) {
  constexpr std::size_t kMostSets = 4;
  std::vector<DigitSets::Set> sets = relation.sets(digits_in(position, relation));
  if (sets.size() > kMostSets) sets.clear();
  return sets;
}

// "6+9 or 7+8", and for a table "1-2-3"
std::string set_words(const Relation& relation, const std::vector<DigitSets::Set>& sets) {
  std::vector<std::string> words;
  for (const DigitSets::Set set : sets) {
    std::vector<int> values = DigitSets::digits_of(set).list();
    for (int& value : values) ++value;
    words.push_back(fmt::format("{}", fmt::join(values, relation.groups().front().weight == 0 ? "-" : "+")));
  }
  std::ranges::sort(words);
  return join_words(words, "or");
}

}  // namespace

std::string left_words(const Position& position, const std::map<Cell, DigitSet>& gone) {
  std::vector<std::string> parts;
  for (const auto& [cell, digits] : gone) {
    if (digits.empty()) continue;
    const DigitSet left = position.candidates(cell) - digits;
    parts.push_back(fmt::format("{} only {}", cell_name(position.geometry(), cell), digit_list(left, "or")));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::string fillings_words(const Position& position, const Relation& relation, std::map<Cell, DigitSet> gone) {
  const std::string subject = relation_subject(position.geometry(), relation);
  const std::vector<DigitSets::Set> sets = few_sets(position, relation);
  if (sets.empty()) return fmt::format("{} leaves {}", subject, left_words(position, gone));
  DigitSet used;
  for (const DigitSets::Set set : sets) used |= DigitSets::digits_of(set);
  // The sets alone explain the loss of a digit that none of them has.
  std::erase_if(gone, [&](const auto& cell) { return !cell.second.meets(used); });
  return fmt::format("{} can only be {}{}", subject, set_words(relation, sets),
                     gone.empty() ? "" : ", in orders that leave " + left_words(position, gone));
}

std::string house_sum_words(const Geometry& geometry, const HouseSum& sum) {
  constexpr std::size_t kMostNamed = 3;
  const std::string constraints = sum.constraints.size() <= kMostNamed
                                      ? constraint_list(geometry, sum.constraints)
                                      : fmt::format("the {} sums there", sum.constraints.size());
  const int total = geometry.size() * (geometry.size() + 1) / 2;
  return fmt::format("by the rule of {} on {}{}, with {}, {}", total, house_list(geometry, sum.added),
                     sum.taken.empty() ? "" : " less " + house_list(geometry, sum.taken), constraints,
                     equation_words(geometry, sum.equation));
}

std::string held_words(const Position& position, const Relation& relation, const Candidates& places) {
  const Geometry& geometry = position.geometry();
  const std::vector<DigitSets::Set> sets = few_sets(position, relation);
  return fmt::format("{} {}must hold the digit {}, in {}", relation_subject(geometry, relation),
                     sets.empty() ? "" : fmt::format("can only be {}, and so ", set_words(relation, sets)),
                     places.front().digit + 1, cell_list(geometry, cells_of(places), "or"));
}

}  // namespace kempe
