// The compatibility test of an exocet's base digits, from David P Bird's JExocet Compendium: two digits cannot share
// the base if each way to place them then holds a closed system, most often a unique rectangle with the base. It costs
// a search of two digits for each pair that the targets can hold.

#include <memory>

#include "kempe/rules/engines/exocet_cases.hpp"
#include "kempe/uniqueness/digit_pair.hpp"

namespace kempe {
namespace {

template <class Cells>
ExocetJudges judges_of_one_solution(const Grid<Cells>& grid, StepSink& sink) {
  const auto pairs = [&grid, &sink](Digit one, Digit other) {
    return CaseJudge(grid.position(),
                     [&grid, &sink, pair = std::make_shared<DigitPair<Cells>>(grid, one, other)](
                         const Supposition& supposition, const Truths& truths, std::vector<Candidates>& met) {
                       return find_model(grid, sink, supposition, truths, pair->veto(met));
                     });
  };
  return {.plain = CaseJudge(grid, sink), .pairs = pairs, .assumes_unique = true};
}

}  // namespace

Rules exocet_compatibility_rules() {
  return {{.name = "exocet-pair-unique",
           .summary = "the same, without the placements that hold a closed system",
           .cost = 732,
           .groups = {"exocet", "uniqueness"},
           .assumes_unique = true,
           .effort = 1'000'000,
           .find = Finder([](const auto& grid, StepSink& sink) {
             add_exocet_follow_ups(exocets_of(grid, sink), judges_of_one_solution(grid, sink), sink);
           }),
           .offer = Finder([](const auto& grid, StepSink& sink) {
             offer_exocet_pairs(exocets_of(grid, sink), judges_of_one_solution(grid, sink), sink);
           }),
           .suits = needs_square}};
}

}  // namespace kempe
