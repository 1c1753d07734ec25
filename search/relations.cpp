#include "kempe/search/relations.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "kempe/core/sort_unique.hpp"

namespace kempe {
namespace {

// A cage with more sets of digits than this is kept as a sum.
constexpr std::size_t kMostDigitSets = 600;

// Adds to `chosen` each choice of `count` digits below `end` that has this sum. Returns false if there are too many.
bool add_digit_sets(int count, int sum, Digit end, DigitWord chosen, std::vector<DigitWord>& sets) {
  if (sum < count * (count - 1) / 2 || sum > count * (2 * end - count - 1) / 2) return true;
  if (count == 0) sets.push_back(chosen);
  for (Digit top = count - 1; count > 0 && top < end; ++top) {
    if (!add_digit_sets(count - 1, sum - top, top, chosen | DigitWord{1} << top, sets)) return false;
  }
  return sets.size() <= kMostDigitSets;
}

SearchRelation relation_of(const Geometry& geometry, const Linear& linear) {
  SearchRelation made{.least = linear.least, .most = linear.most};
  for (const Linear::Term term : linear.terms) {
    made.cells.push_back(term.cell);
    made.weights.push_back(term.weight);
    made.least -= term.weight;
    made.most -= term.weight;
  }
  // The largest groups give the best bounds, so each cell in turn may start the next.
  std::vector<Linear::Term> rest = linear.terms;
  TermGroup group;
  while (!rest.empty()) {
    TermGroup& best = made.groups.emplace_back();
    for (const Linear::Term first : std::span(rest).first(std::min<std::size_t>(rest.size(), kMaxSize))) {
      group.weight = first.weight;
      group.cells.assign(1, first.cell);
      for (const Linear::Term term : rest) {
        const auto sees = [&](Cell cell) { return geometry.sees(cell, term.cell); };
        if (term.weight == group.weight && std::ranges::all_of(group.cells, sees)) group.cells.push_back(term.cell);
      }
      if (group.cells.size() > best.cells.size()) best = group;
    }
    std::erase_if(rest, [&](Linear::Term term) { return std::ranges::count(best.cells, term.cell) > 0; });
  }
  if (linear.is_equation() && made.cells.size() > 1 && made.groups.size() == 1 && made.least % group.weight == 0 &&
      add_digit_sets(static_cast<int>(made.cells.size()), made.least / group.weight, geometry.size(), 0,
                     made.digit_sets)) {
    made.form = SearchRelation::Form::kDigitSets;
  }
  return made;
}

SearchRelation relation_of(const Geometry& /*geometry*/, const FillingTable& table) {
  if (!table.in_any_order || table.cells.size() < 2)
    return {.form = SearchRelation::Form::kFillings, .cells = table.cells, .fillings = &table.fillings};
  SearchRelation made{.form = SearchRelation::Form::kDigitSets, .cells = table.cells};
  for (const Filling& filling : table.fillings) {
    DigitWord set = 0;
    for (const Digit digit : filling) set |= DigitWord{1} << digit;
    if (std::popcount(set) == std::ssize(filling)) made.digit_sets.push_back(set);
  }
  sort_unique(made.digit_sets);
  return made;
}

class ColumnMaker {
 public:
  ColumnMaker(const Geometry& geometry, RelationNetwork& network)
      : geometry_(geometry), network_(network), size_(geometry.size()), per_word_(64 / size_) {}

  void add_columns(int index) {
    SearchRelation& relation = network_.relations[index];
    const auto count = static_cast<int>(relation.cells.size());
    // The bounds of an inequality say nearly all.
    const bool is_listed = count <= 2 * per_word_ && !relation.is_inequality();
    if (is_listed) {
      for (const Cell cell : relation.cells) append(relation, {.source = {cell, 0}, .cells = {cell}});
      for (int one = 0; one < count; ++one) {
        set_lowest(relation.toggles.emplace_back(), relation.columns[one]);
        PackedRow& bans = relation.bans.emplace_back();
        for (int other = 0; other < count; ++other) {
          if (geometry_.sees(relation.cells[one], relation.cells[other])) set_lowest(bans, relation.columns[other]);
        }
      }
    }
    for (const auto& [shared, house] : shared_houses(relation.cells)) {
      const bool is_whole = relation.form == SearchRelation::Form::kDigitSets && shared == count;
      const bool has_room = is_listed && std::ssize(relation.columns) < 2 * per_word_;
      if (!is_whole && (!has_room || (relation.is_implied && shared < 3))) continue;
      RelationColumn rest;
      const auto [source, kept] = rest_of(house, relation.cells, rest.cells);
      rest.source = source;
      kept->readers.push_back(index);
      if (is_whole) relation.whole_rests.push_back(rest);
      if (!has_room) continue;
      const RelationColumn& column = append(relation, std::move(rest));
      relation.blank[column.place.word] |= ((DigitWord{1} << size_) - 1) << column.place.shift;
      for (int one = 0; one < count; ++one) {
        if (geometry_.contains(house, relation.cells[one])) set_lowest(relation.toggles[one], column);
      }
    }
  }

  // What two houses do not share holds the same digits, which gives locked candidates.
  void add_twins(House house) {
    for (const auto& [shared, other] : shared_houses(geometry_.cells(house))) {
      std::vector<Cell> cells;
      HouseRest& rest = *rest_of(other, geometry_.cells(house), cells).second;
      for (const Cell cell : geometry_.cells(house)) {
        if (!geometry_.contains(other, cell)) rest.twins.push_back(cell);
      }
      sort_unique(rest.twins);
    }
  }

 private:
  static void set_lowest(PackedRow& row, const RelationColumn& column) {
    row[column.place.word] |= DigitWord{1} << column.place.shift;
  }

  const RelationColumn& append(SearchRelation& relation, RelationColumn column) const {
    const auto index = static_cast<int>(relation.columns.size());
    column.place = {index / per_word_, index % per_word_ * size_};
    return relation.columns.emplace_back(std::move(column));
  }

  // Each house that holds two or more of the cells, after their number. Those with most come first.
  std::vector<std::pair<int, House>> shared_houses(const std::vector<Cell>& cells) const {
    std::vector<std::pair<int, House>> houses(geometry_.house_count());
    for (const Cell cell : cells) {
      for (const House house : geometry_.houses_of(cell)) houses[house] = {houses[house].first + 1, house};
    }
    std::erase_if(houses, [&](std::pair<int, House> each) { return each.first < 2 || each.first == size_; });
    std::ranges::sort(houses, std::greater());
    return houses;
  }

  // The rest of the house without the cells `outside`. Adds its cells to `cells`.
  std::pair<DigitSlot, HouseRest*> rest_of(House house, const std::vector<Cell>& outside, std::vector<Cell>& cells) {
    DigitWord members = 0;
    cells.reserve(size_);
    for (int place = 0; place < size_; ++place) {
      const Cell cell = geometry_.cells(house)[place];
      if (std::ranges::find(outside, cell) != outside.end()) continue;
      cells.push_back(cell);
      members |= DigitWord{1} << place;
    }
    std::vector<RestWord>& words = network_.rests[house];
    const auto [known, is_new] = known_.try_emplace({house, members});
    if (is_new) {
      if (words.empty() || std::ssize(words.back().rests) == per_word_) {
        words.push_back({network_.word_count++, std::vector<DigitWord>(size_)});
        words.back().rests.reserve(per_word_);
      }
      RestWord& last = words.back();
      known->second = {words.size() - 1, last.rests.size()};
      for (int place = 0; place < size_; ++place) {
        last.spread[place] |= (members >> place & 1U) << (last.rests.size() * size_);
      }
      last.rests.emplace_back();
    }
    const auto [word, rest] = known->second;
    return {{words[word].word, rest * size_}, &words[word].rests[rest]};
  }

  const Geometry& geometry_;
  RelationNetwork& network_;
  int size_;
  int per_word_;
  std::map<std::pair<House, DigitWord>, std::pair<int, int>>
      known_;  // which of the house's words, and which rest there
};

}  // namespace

RelationNetwork::RelationNetwork(const Geometry& geometry, std::span<const ConstraintDefinition> definitions,
                                 std::span<const Linear> implied)
    : word_count(geometry.cell_count()), rests(geometry.house_count()) {
  for (const ConstraintDefinition& definition : definitions) {
    for (const Linear& linear : definition.linears) relations.push_back(relation_of(geometry, linear));
    for (const FillingTable& table : definition.tables) relations.push_back(relation_of(geometry, table));
  }
  for (const Linear& linear : implied) relations.emplace_back(relation_of(geometry, linear)).is_implied = true;
  ColumnMaker maker(geometry, *this);
  for (int index = 0; index < std::ssize(relations); ++index) maker.add_columns(index);
  for (House house = 0; house < geometry.house_count(); ++house) maker.add_twins(house);
}

}  // namespace kempe
