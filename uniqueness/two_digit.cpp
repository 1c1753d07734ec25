// The complete rules of two digits: a candidate goes if no full placement of some pair uses it. With one solution,
// placements that hold a closed system go too, which is all that uniqueness says about two digits.

#include "kempe/rules/engines/cases.hpp"
#include "kempe/rules/engines/placements.hpp"
#include "kempe/uniqueness/digit_pair.hpp"

namespace kempe {
namespace {

constexpr long kPairEffort = 5'000'000;

enum class Solutions { kAny, kOne };

template <class Cells>
Truths pair_truths(const Grid<Cells>& grid, const DigitPair<Cells>& pair, Solutions solutions) {
  Truths truths;
  for (const Digit digit : pair.digits()) {
    const Truths houses = open_houses(grid.position(), digit);
    truths.insert(truths.end(), houses.begin(), houses.end());
  }
  if (solutions == Solutions::kOne) {
    for (const Cell cell : pair.free() - grid.open()) truths.push_back(Truth::of_cell(cell));
  }
  return truths;
}

template <class Cells>
void judge_pair(const Grid<Cells>& grid, StepSink& sink, const DigitPair<Cells>& pair, Solutions solutions) {
  std::vector<Candidates> met;
  const auto veto = solutions == Solutions::kOne ? pair.veto(met) : nullptr;
  TruthSearch<Cells> whole(grid, sink, pair_truths(grid, pair, solutions), veto);
  for (const Candidate victim : unused_places(grid, whole, pair.digits())) {
    TruthSearch<Cells> search = whole;
    search.minimise({victim});
    met.clear();
    search.is_possible(victim);
    sink.add(told_by_cases({.remove = {victim}, .truths = search.truths(), .closed = met}, fillings_reason));
    if (sink.satisfied()) return;
  }
}

template <class Cells>
void find_two_digit(const Grid<Cells>& grid, StepSink& sink, Solutions solutions) {
  for (Digit one = 0; one < grid.size(); ++one) {
    for (Digit other = one + 1; other < grid.size() && !sink.satisfied(); ++other) {
      judge_pair(grid, sink, DigitPair<Cells>(grid, one, other), solutions);
    }
  }
}

}  // namespace

Rules two_digit_rules() {
  return {
      {.name = "two-digit",
       .summary = "a candidate that no full placement of some two digits uses",
       .cost = 800,
       .effort = kPairEffort,
       .find = Finder([](const auto& grid, StepSink& sink) { find_two_digit(grid, sink, Solutions::kAny); }),
       .suits = [](const Geometry& geometry) { return geometry.house_count() > 0; }},
      {.name = "two-digit-unique",
       .summary = "the same, without the placements that hold a closed system",
       .cost = 810,
       .groups = {"uniqueness"},
       .assumes_unique = true,
       .effort = kPairEffort,
       .find = Finder([](const auto& grid, StepSink& sink) { find_two_digit(grid, sink, Solutions::kOne); }),
       .suits = houses_every_cell},
  };
}

}  // namespace kempe
