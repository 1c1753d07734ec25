#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/core/outlines.hpp"
#include "kempe/solver/solver.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"
#include "support/variants.hpp"

namespace kempe::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

// A triangulated grid, with one solution and no given to spare.
Position random_map(int seed) {
  constexpr int kSide = 5;
  Random random(seed);
  std::vector<std::pair<Cell, Cell>> edges;
  for (Cell cell = 0; cell < kSide * kSide; ++cell) {
    const bool has_right = cell % kSide + 1 < kSide;
    const bool has_below = cell / kSide + 1 < kSide;
    if (has_right) edges.emplace_back(cell, cell + 1);
    if (has_below) edges.emplace_back(cell, cell + kSide);
    const int lean = random.below(2);
    if (has_right && has_below) edges.emplace_back(cell + lean, cell + kSide + 1 - lean);
  }
  const GeometryPtr geometry = GeometrySpec(graph_name(4, kSide * kSide, edges)).build(4);
  Filling givens = random_solution(geometry, random);
  for (const Cell cell : shuffled(random, geometry->cell_count())) {
    const Digit digit = std::exchange(givens[cell], kBlank);
    if (variant_solutions({geometry, givens}, 2).size() > 1) givens[cell] = digit;
  }
  return {geometry, givens};
}

Position three_regions(const std::string& borders, const Filling& givens) {
  return {GeometrySpec("graph:3:3:" + borders).build(3), givens};
}

// As if the puzzle had one solution.
std::vector<Step> kempe_steps(const Position& position) {
  const StepSink::Options options;
  StepSink sink(position, "kempe-chain", options);
  select_rules("kempe-chain").rules[0]->find(Grid<NarrowCells>(position), sink);
  return sink.take_steps();
}

TEST(KempeChains, ARegionTakesAColourThatNoNeighbourCanHave) {
  const Position position = three_regions("1-2,1-3", {kBlank, kBlank, 0});
  const std::vector<Step> steps = kempe_steps(position);
  const auto step = std::ranges::find(steps, candidates_of(position, "v2=1"), &Step::place);
  ASSERT_NE(step, steps.end());
  EXPECT_THAT(step->text, HasSubstr("v2 is not given. If neither it nor a neighbour had the colour 1"));
  EXPECT_THAT(proved_steps(position, "kempe-chain"), IsEmpty()) << "this puzzle has several solutions";
}

TEST(KempeChains, AGivenHoldsItsChain) {
  Position placed = three_regions("1-2,1-3,2-3", {0, kBlank, kBlank});
  EXPECT_FALSE(kempe_steps(placed).empty());
  placed.place({1, 1});
  EXPECT_FALSE(kempe_steps(placed).empty());
  EXPECT_THAT(kempe_steps(three_regions("1-2,1-3,2-3", {0, 1, kBlank})), IsEmpty());
}

TEST(KempeChains, AreProvedAndHoldInRandomMaps) {
  int longest = 0;
  int with_unless = 0;
  int with_two_fillings = 0;
  int in_chains = 0;
  for (int seed = 1; seed <= 12; ++seed) {
    const Position position = fixpoint(random_map(seed), "singles");
    const Filling solution = variant_solutions(position).front();
    const auto holds = [&](Candidate each) { return solution[each.cell] == each.digit; };
    for (const Step& step : proved_steps(position, "kempe-chain,lemma-aic")) {
      EXPECT_TRUE(std::ranges::none_of(step.remove, holds) && std::ranges::all_of(step.place, holds)) << step.text;
      if (step.closed.empty()) continue;
      EXPECT_THAT(step.text, HasSubstr("Kempe chain"));
      for (const Candidate member : step.closed[0]) EXPECT_FALSE(position.is_given(member.cell));
      longest = std::max(longest, static_cast<int>(step.closed[0].size()));
      with_unless += step.unless.empty() ? 0 : 1;
      with_two_fillings += step.text.find("if they kept to") == std::string::npos ? 0 : 1;
      in_chains += step.rule == "lemma-aic" ? 1 : 0;
    }
  }
  EXPECT_GE(longest, 3);
  EXPECT_GT(with_unless, 0);
  EXPECT_GT(with_two_fillings, 0);
  EXPECT_GT(in_chains, 0);
}

TEST(KempeChains, AStepIsRefutedWithoutTheNeighboursThatCouldJoin) {
  int refuted = 0;
  for (int seed = 1; seed <= 12; ++seed) {
    const Position position = fixpoint(random_map(seed), "singles");
    for (Step step : proved_steps(position, "kempe-chain")) {
      if (step.unless.empty()) continue;
      step.unless.clear();
      refuted += Checker().check(position, step).verdict == Verdict::kRefuted ? 1 : 0;
      break;
    }
  }
  EXPECT_GT(refuted, 0);
}

TEST(KempeChains, ACellThatCouldForbidARectangleMustDoSo) {
  const Position position = with_cells("r1c1=12 r1c4=12 r2c1=12 r2c4=12", "classic+differ:r1c1,r5c5");
  const std::vector<Step> steps = kempe_steps(position);
  const Candidates others = candidates_of(position, "r5c5=3 r5c5=4 r5c5=5 r5c5=6 r5c5=7 r5c5=8 r5c5=9");
  const auto step = std::ranges::find(steps, others, &Step::remove);
  ASSERT_NE(step, steps.end());
  EXPECT_EQ(step->closed.size(), 2);
  EXPECT_EQ(names_of(position, step->unless.at(0)), "r5c5=1 r5c5=2");
}

TEST(CorpusKempeChains, SolveEachMapWithoutSearch) {
  KEMPE_NEEDS_SHARED("corpora/maps.txt");
  for (const char* rules : {"all,-search", "singles,kempe-chain,lemma-aic,-search"}) {
    Solver solver({select_rules(rules)});
    for (const std::string& line : lines_of(read_file(shared_path("corpora/maps.txt")))) {
      const Outcome outcome = solver.solve(position_of(line));
      EXPECT_EQ(outcome.status, Status::kSolved) << rules;
      for (const auto& [step, check] : outcome.steps) EXPECT_EQ(check.verdict, Verdict::kProved) << step.text;
    }
  }
}

}  // namespace
}  // namespace kempe::test
