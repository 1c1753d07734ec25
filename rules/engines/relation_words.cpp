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

// Its name, or for a sum over houses: "row 1, with the 20 cage at r1c1, gives r1c8 + r1c9 = 7. That".
std::string relation_subject(const Geometry& geometry, const Relation& relation) {
  constexpr std::size_t kMostNamed = 3;
  const HouseSum* const sum = relation.house_sum();
  if (sum == nullptr) return relation.name(geometry);
  const std::string constraints = sum->constraints.size() <= kMostNamed
                                      ? constraint_list(geometry, sum->constraints)
                                      : fmt::format("the {} sums there", sum->constraints.size());
  const int total = geometry.size() * (geometry.size() + 1) / 2;
  return fmt::format("by the rule of {} on {}{}, with {}, {}. That", total, house_list(geometry, sum->added),
                     sum->taken.empty() ? "" : " less " + house_list(geometry, sum->taken), constraints,
                     equation_words(geometry, sum->equation));
}

// The sets of digits that its cells can hold, as "6+9", if they all differ and there are few.
std::vector<std::string> set_words(const Position& position, const Relation& relation) {
  constexpr std::size_t kMostSets = 4;
  const std::vector<DigitSets::Set> sets = relation.sets(digits_in(position, relation));
  if (sets.size() > kMostSets) return {};
  std::vector<std::string> words;
  for (const DigitSets::Set set : sets) {
    std::vector<int> values = DigitSets::digits_of(set).list();
    for (int& value : values) ++value;
    words.push_back(fmt::format("{}", fmt::join(values, relation.groups().front().weight == 0 ? "-" : "+")));
  }
  std::ranges::sort(words);
  return words;
}

}  // namespace

std::string leaves_words(const Position& position, const std::string& name, const std::map<Cell, DigitSet>& gone) {
  const Geometry& geometry = position.geometry();
  std::vector<std::string> parts;
  for (const auto& [cell, digits] : gone) {
    if (digits.empty()) continue;
    parts.push_back(
        fmt::format("{} only {}", cell_name(geometry, cell), digit_list(position.candidates(cell) - digits, "or")));
  }
  return fmt::format("{} leaves {}", name, fmt::join(parts, "; "));
}

std::string fillings_words(const Position& position, const Relation& relation) {
  const std::string subject = relation_subject(position.geometry(), relation);
  const std::vector<std::string> sets = set_words(position, relation);
  if (!sets.empty()) return fmt::format("{} can only be {}", subject, join_words(sets, "or"));
  std::vector<DigitSet> left = digits_in(position, relation);
  std::vector<DigitSet> held(relation.groups().size());
  relation.narrow(left, held);
  std::map<Cell, DigitSet> gone;
  for (std::size_t i = 0; i < left.size(); ++i)
    gone[relation.cells()[i]] = position.candidates(relation.cells()[i]) - left[i];
  return leaves_words(position, subject, gone);
}

std::string held_words(const Position& position, const Relation& relation, const Candidates& places) {
  const Geometry& geometry = position.geometry();
  const std::vector<std::string> sets = set_words(position, relation);
  return fmt::format("{} {}must hold the digit {}, in {}", relation_subject(geometry, relation),
                     sets.empty() ? "" : fmt::format("can only be {}, and so ", join_words(sets, "or")),
                     places.front().digit + 1, cell_list(geometry, cells_of(places), "or"));
}

}  // namespace kempe
