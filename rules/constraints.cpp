// What constraints beyond houses give by themselves. Three rules serve every kind: the fillings that one constraint
// still allows, a digit that it must hold, and the same two for a sum over houses, which is the rule of 45 with its
// innies and outies. Each is one pass over the relations of the puzzle. The first two also offer lemmas, which is how
// chains, whips and braids pass through a constraint.

#include <map>
#include <set>

#include <fmt/ranges.h>

#include "kempe/core/conflicts.hpp"
#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/sort_unique.hpp"
#include "kempe/rules/engines/add_missing.hpp"
#include "kempe/rules/engines/candidate_words.hpp"
#include "kempe/rules/engines/lemmas.hpp"
#include "kempe/rules/engines/puzzle_relations.hpp"
#include "kempe/rules/engines/relation_words.hpp"

namespace kempe {
namespace {

// Of the sums over houses, those with the fewest open cells.
constexpr std::size_t kMostHouseSums = 300;

// A relation in a position.
struct Narrowed {
  Narrowed(const Position& position, const Relation& relation)
      : digits(digits_in(position, relation)),
        held(relation.groups().size()),
        has_filling(relation.narrow(digits, held)) {}

  std::vector<DigitSet> digits;
  std::vector<DigitSet> held;
  bool has_filling;  // if not, the position has no solution, and nothing is concluded
};

int open_cells_among(const Position& position, const Truths& truths) {
  return static_cast<int>(std::ranges::count_if(truths, [&](Truth truth) { return !position.is_filled(truth.index); }));
}

// The parts of a line narrow each other, until none has more to say.
void add_fillings(const Position& position, std::span<const RelationPtr> parts, StepSink& sink) {
  Deduction deduction{.constraints = parts.front()->constraints()};
  std::map<Cell, DigitSet> gone;
  std::vector<DigitSet> held;
  for (std::size_t next = 0, idle = 0; idle < parts.size(); next = (next + 1) % parts.size()) {
    const Relation& part = *parts[next];
    std::vector<DigitSet> before = digits_in(position, part);
    for (std::size_t i = 0; i < before.size(); ++i) before[i] -= gone[part.cells()[i]];
    std::vector<DigitSet> after = before;
    held.resize(part.groups().size());
    if (!part.narrow(after, held)) return;
    idle = after == before ? idle + 1 : 1;
    if (after != before) add_missing(deduction.truths, truths_under(part));
    for (std::size_t i = 0; i < before.size(); ++i) gone[part.cells()[i]] |= before[i] - after[i];
  }
  if (deduction.truths.empty()) return;
  for (const auto& [cell, digits] : gone) add_missing(deduction.remove, candidates_in(cell, digits));
  deduction.rank = open_cells_among(position, deduction.truths);
  deduction.explain = [first = parts.front(), is_whole = parts.size() == 1, gone](const Position& now) {
    if (is_whole) return Explanation{fillings_words(now, *first, gone)};
    return Explanation{constraint_name(now.geometry(), first->constraints().front()) + " leaves " +
                       left_words(now, gone)};
  };
  sink.add(std::move(deduction));
}

// A rule for the whole grid, such as a negative one, is taken pair by pair.
void find_fillings(const Position& position, StepSink& sink) {
  const RelationList& relations = stated_relations(position);
  for (auto first = relations.begin(); first != relations.end();) {
    const int place = (*first)->constraints().front();
    const auto is_other = [&](const RelationPtr& each) { return each->constraints().front() != place; };
    const auto end = position.geometry().constraints()[place].cells.empty()
                         ? first + 1
                         : std::find_if(first, relations.end(), is_other);
    add_fillings(position, {first, end}, sink);
    first = end;
  }
}

Lemma relation_lemma(const Geometry& geometry, const RelationPtr& relation, Candidates escapes,
                     std::function<std::string(const Position&)> words) {
  sort_unique(escapes);
  const Inference line{.then = escapes, .truths = truths_under(*relation), .constraints = relation->constraints()};
  return {.escapes = std::move(escapes),
          .truths = line.truths,
          .name = constraint_name(geometry, line.constraints.front()).substr(std::string_view("the ").size()),
          .state = [line, words = std::move(words)](
                       const Position& position,
                       Explanation& explanation) { explanation.lines[explanation.add(line)].text = words(position); },
          .constraints = line.constraints};
}

// Visits the places of each digit that the relation must hold, and does not yet.
template <class Visit>
void for_each_held_digit(const Position& position, const Relation& relation, const Visit& visit) {
  const Narrowed narrowed(position, relation);
  for (std::size_t index = 0; narrowed.has_filling && index < relation.groups().size(); ++index) {
    const Relation::Group& group = relation.groups()[index];
    for (const Digit digit : narrowed.held[index]) {
      Candidates places;
      for (std::size_t i = group.first; i < group.first + group.count; ++i) {
        if (narrowed.digits[i].contains(digit)) places.push_back({relation.cells()[i], digit});
      }
      const auto is_filled = [&](Candidate place) { return position.is_filled(place.cell); };
      if (!places.empty() && std::ranges::none_of(places, is_filled)) visit(std::move(places));
    }
  }
}

void add_held_digits(const Position& position, const RelationPtr& relation, StepSink& sink) {
  for_each_held_digit(position, *relation, [&](const Candidates& places) {
    Deduction deduction{.truths = truths_under(*relation), .constraints = relation->constraints()};
    (places.size() == 1 ? deduction.place : deduction.remove) =
        places.size() == 1 ? places : common_conflicts(position, places);
    deduction.rank = open_cells_among(position, deduction.truths);
    deduction.explain = [=](const Position& now) { return Explanation{held_words(now, *relation, places)}; };
    sink.add(std::move(deduction));
  });
}

void offer_held_digits(const Position& position, StepSink& sink) {
  for (const RelationPtr& relation : stated_relations(position)) {
    for_each_held_digit(position, *relation, [&](const Candidates& places) {
      sink.offer(relation_lemma(position.geometry(), relation, places,
                                [=](const Position& now) { return held_words(now, *relation, places); }));
    });
  }
}

// For each candidate, what it leaves each other cell of the relation. As a lemma: its cell has another digit, or that
// cell has one of those. Candidates of a cell that leave the same share a lemma.
void offer_pairs(const Position& position, const RelationPtr& relation, StepSink& sink) {
  const std::vector<Cell>& cells = relation->cells();
  const std::vector<DigitSet> now = digits_in(position, *relation);
  std::vector<DigitSet> held(relation->groups().size());
  for (std::size_t from = 0; from < cells.size(); ++from) {
    if (now[from].size() < 2) continue;
    std::map<std::pair<std::size_t, DigitSet>, DigitSet> leading;
    for (const Digit digit : now[from]) {
      std::vector<DigitSet> left = now;
      left[from] = DigitSet::of({digit});
      if (!relation->narrow(left, held)) continue;
      for (std::size_t to = 0; to < cells.size(); ++to) {
        const DigitSet by_conflicts =
            position.geometry().sees(cells[from], cells[to]) ? now[to].without(digit) : now[to];
        if (to != from && !by_conflicts.within(left[to])) leading[{to, left[to]}].insert(digit);
      }
    }
    for (const auto& [end, digits] : leading) {
      const Candidates supposed = candidates_in(cells[from], digits);
      const Candidates then = candidates_in(cells[end.first], end.second);
      Candidates escapes = candidates_in(cells[from], now[from] - digits);
      add_missing(escapes, then);
      if (std::ssize(escapes) > kMostEscapes) continue;
      sink.offer(relation_lemma(position.geometry(), relation, std::move(escapes), [=](const Position& later) {
        const Geometry& geometry = later.geometry();
        return fmt::format("by {}, if {}, then {}", relation->name(geometry), one_holds_words(geometry, supposed),
                           one_holds_words(geometry, then));
      }));
    }
  }
}

// A lone innie or outie is placed at once. Returns whether the sum has just one open cell.
bool add_last_cell(const Position& position, const RelationPtr& relation, StepSink& sink) {
  const std::vector<Cell>& cells = relation->cells();
  const auto is_open = [&](Cell cell) { return !position.is_filled(cell); };
  if (std::ranges::count_if(cells, is_open) != 1) return false;
  const Narrowed narrowed(position, *relation);
  const auto last = std::ranges::find_if(cells, is_open);
  if (!narrowed.has_filling) return true;
  sink.add(
      {.place = candidates_in(*last, narrowed.digits[last - cells.begin()]),
       .truths = truths_under(*relation),
       .rank = 1,
       .explain = told([=](const Geometry& geometry) { return house_sum_words(geometry, *relation->house_sum()); }),
       .constraints = relation->constraints()});
  return true;
}

void find_house_sum_steps(const Position& position, StepSink& sink) {
  for (const RelationPtr& relation : summed_relations(position, kMostHouseSums, sink.deadline())) {
    if (sink.satisfied()) return;
    sink.spend();
    if (add_last_cell(position, relation, sink)) continue;
    add_fillings(position, {&relation, 1}, sink);
    if (!sink.satisfied()) add_held_digits(position, relation, sink);
  }
}

// None of these rules needs the sets of a grid.
Finder on_position(void (*find)(const Position&, StepSink&)) {
  return Finder([find](const auto& grid, StepSink& sink) { find(grid.position(), sink); });
}

template <void (*Use)(const Position&, const RelationPtr&, StepSink&)>
void for_each_relation(const Position& position, StepSink& sink) {
  for (const RelationPtr& relation : stated_relations(position)) Use(position, relation, sink);
}

Rule constraint_rule(std::string name, std::string summary, int cost, Finder find, Finder offer = {}) {
  return {.name = std::move(name),
          .summary = std::move(summary),
          .cost = cost,
          .groups = {"constraints", "basics"},
          .find = std::move(find),
          .level = Level::kBasics,
          .offer = std::move(offer),
          .suits = needs_relations};
}

}  // namespace

Rules constraint_rules() {
  return {constraint_rule("fillings", "a candidate that no filling of one constraint has", 90,
                          on_position(find_fillings), on_position(for_each_relation<offer_pairs>)),
          constraint_rule("must-hold", "a digit that every filling of one constraint has", 115,
                          on_position(for_each_relation<add_held_digits>), on_position(offer_held_digits)),
          constraint_rule("house-sum", "what houses and sums leave to a few cells: innies and outies", 135,
                          on_position(find_house_sum_steps))};
}

}  // namespace kempe
