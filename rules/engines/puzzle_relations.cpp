#include "kempe/rules/engines/puzzle_relations.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace kempe {
namespace {

struct KeptRelations {
  std::optional<Position> puzzle;
  RelationList stated;
  std::optional<RelationList> summed;  // once they are asked for
};

KeptRelations& kept_for(const Position& position) {
  thread_local KeptRelations kept;
  if (kept.puzzle && kept.puzzle->has_same_puzzle(position)) return kept;
  const Geometry& geometry = position.geometry();
  RelationList stated;
  for (int place = 0; place < std::ssize(geometry.definitions()); ++place) {
    const auto add = [&](const auto& part) {
      stated.push_back(std::make_shared<const Relation>(geometry, place, part));
    };
    std::ranges::for_each(geometry.definitions()[place].linears, add);
    std::ranges::for_each(geometry.definitions()[place].tables, add);
  }
  return kept = {position.start(), std::move(stated)};
}

}  // namespace

const RelationList& stated_relations(const Position& position) { return kept_for(position).stated; }

RelationList summed_relations(const Position& position, std::size_t most, const Deadline& deadline) {
  constexpr int kMostCells = 10;
  constexpr std::size_t kMostKept = 600;
  KeptRelations& kept = kept_for(position);
  if (!kept.summed) {
    RelationList made;
    for (HouseSum& sum : find_house_sums(position, kMostCells, deadline)) {
      if (made.size() < kMostKept)
        made.push_back(std::make_shared<const Relation>(position.geometry(), std::move(sum)));
    }
    kept.summed = std::move(made);
  }
  // Two sums that differ only in filled cells now say the same.
  std::set<std::vector<std::pair<Cell, int>>> seen;
  std::vector<std::pair<std::size_t, RelationPtr>> open;
  for (const RelationPtr& relation : *kept.summed) {
    std::vector<std::pair<Cell, int>> terms;
    for (const auto [cell, weight] : relation->house_sum()->equation.terms) {
      if (!position.is_filled(cell)) terms.emplace_back(cell, weight);
    }
    const int sign = terms.empty() || terms.front().second > 0 ? 1 : -1;
    for (auto& [cell, weight] : terms) weight *= sign;
    if (!terms.empty() && seen.insert(terms).second) open.emplace_back(terms.size(), relation);
  }
  std::ranges::stable_sort(open, {}, &decltype(open)::value_type::first);
  RelationList fewest;
  for (std::size_t i = 0; i < std::min(most, open.size()); ++i) fewest.push_back(open[i].second);
  return fewest;
}

std::vector<DigitSet> digits_in(const Position& position, const Relation& relation) {
  std::vector<DigitSet> digits(relation.cells().size());
  std::ranges::transform(relation.cells(), digits.begin(), [&](Cell cell) { return position.candidates(cell); });
  return digits;
}

Truths truths_under(const Relation& relation) {
  Truths truths;
  for (const Cell cell : relation.cells()) truths.push_back(Truth::of_cell(cell));
  for (const Cell cell : relation.other_cells()) truths.push_back(Truth::of_cell(cell));
  return truths;
}

}  // namespace kempe
