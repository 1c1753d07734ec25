// The rules on puzzles with constraints.

#include <set>
#include <string>

#include <gmock/gmock.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/geometry_spec.hpp"
#include "kempe/solver/engine.hpp"
#include "kempe/solver/solver.hpp"
#include "support/puzzles.hpp"
#include "support/variants.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Position bare_grid(const std::string& extras) { return position_of(std::string(81, '.'), "classic+" + extras); }

Step only_step(const Position& position, const std::string& rules) {
  const std::vector<Step> steps = proved_steps(position, rules);
  EXPECT_EQ(steps.size(), 1U);
  return steps.at(0);
}

TEST(Fillings, KeepTheDigitsOfACagesSets) {
  const Step step = only_step(bare_grid("differ:r9c1,r5c5+cage:r1c1,r1c2:sum=15"), "fillings");
  EXPECT_EQ(step.text, "The 15 cage at r1c1 can only be 6+9 or 7+8: remove 1, 2, 3, 4 and 5 from r1c1 and r1c2.");
  EXPECT_THAT(step.constraints, ElementsAre(1));
}

TEST(Fillings, LetASumRepeatADigitOnlyInCellsThatDoNotSeeEachOther) {
  EXPECT_THAT(removed_by(bare_grid("sum:r1c1,r1c9:sum=4"), "fillings"), HasSubstr("r1c1=2"));
  EXPECT_THAT(removed_by(bare_grid("sum:r1c1,r9c9:sum=4"), "fillings"), testing::Not(HasSubstr("r1c1=2")));
}

TEST(Fillings, TakeAWholeLineAtOnce) {
  const Position position = bare_grid("thermo:r1c1,r2c2,r3c3,r4c4");
  EXPECT_EQ(only_step(position, "fillings").remove.size(), 12U);
}

TEST(Fillings, TakeANegativeRulePairByPair) {
  const Position position = position_of("5" + std::string(80, '.'), "classic+non-consecutive");
  EXPECT_EQ(removed_by(position, "fillings"), "r1c2=4 r1c2=6 r2c1=4 r2c1=6");
  EXPECT_EQ(proved_steps(position, "fillings").size(), 2U);
}

TEST(Fillings, NarrowASumWithLargeWeightsByItsBounds) {
  const Position position = bare_grid("linear:r1c1,r5c5,r9c9:sum=4301:weights=1000,100,1");
  EXPECT_EQ(fixpoint(position, "fillings").candidates(0), DigitSet::of({3}));
}

TEST(MustHold, RemovesANeededDigitFromTheCellsThatSeeAllItsPlaces) {
  const Step step = only_step(bare_grid("cage:r1c1,r1c2,r2c1:sum=8"), "must-hold");
  EXPECT_THAT(step.text, HasSubstr("can only be 1+2+5 or 1+3+4, and so must hold the digit 1"));
  EXPECT_EQ(step.remove.size(), 6U);
  EXPECT_THAT(only_step(bare_grid("renban:r1c1,r1c2,r1c3,r1c4,r1c5"), "must-hold").text, HasSubstr("digit 5"));
}

TEST(MustHold, IsSilentWhereSomeFillingLacksEachDigit) {
  EXPECT_THAT(proved_steps(bare_grid("cage:r1c1,r1c2,r2c1:sum=9"), "must-hold"), IsEmpty());
  EXPECT_THAT(proved_steps(bare_grid("sum:r1c1,r1c2,r5c5:sum=8"), "must-hold"), IsEmpty());
}

TEST(HouseSums, GiveAnInnieAndAnOutie) {
  const std::string first = "cage:r1c1,r1c2,r1c3,r1c4:sum=20+cage:r1c5,r1c6,r1c7,r1c8";
  const Position innie = bare_grid(first + ":sum=18");
  EXPECT_EQ(fixpoint(innie, "house-sum").candidates(8), DigitSet::of({6}));
  EXPECT_THAT(proved_steps(innie, "house-sum").at(0).text,
              HasSubstr("By the rule of 45 on row 1, with the 20 cage at r1c1 and the 18 cage at r1c5, r1c9 = 7"));
  EXPECT_EQ(fixpoint(bare_grid(first + ",r1c9,r2c9:sum=28"), "house-sum").candidates(17), DigitSet::of({2}));
}

TEST(HouseSums, CombineSeveralHousesAndAnyEquation) {
  // Block 1 less row 1 is six cells against six, and the sums leave r3c3 - r1c9 = 8.
  const Position position = bare_grid("sum:r2c1,r2c2,r2c3,r3c1,r3c2:sum=20+sum:r1c4,r1c5,r1c6,r1c7,r1c8:sum=28");
  EXPECT_EQ(fixpoint(position, "house-sum").candidates(20), DigitSet::of({8}));
}

TEST(ConstraintRules, AreNotNamedAsCutShortOnAClassicGrid) {
  const Outcome outcome =
      Solver({.rules = select_rules("deep-forcing-net")}).list_steps(position_of("1..............."));
  EXPECT_THAT(outcome.cut_short, IsEmpty());
}

TEST(ConstraintRules, BlameCellsThatDifferForAPuzzleWithoutSolution) {
  EXPECT_THAT(explain_no_solution(position_of("1.....3.........", "2x2+cage:r1c4,r3c2+cage:r1c4,r4c2,r3c3+even:r4c4")),
              HasSubstr("the cage at r1c4"));
  EXPECT_THAT(explain_no_solution(bare_grid("cage:r1c1,r1c2,r1c3,r2c4,r2c5,r3c6,r4c7,r5c8,r6c9,r9c9")),
              HasSubstr("of the cage at r1c1 have only 9 digits"));
}

TEST(HouseSums, AreSilentWithoutSums) {
  EXPECT_THAT(proved_steps(bare_grid("cage:r1c1,r1c2,r1c3,r1c4+thermo:r1c5,r1c6,r1c7,r1c8"), "house-sum"), IsEmpty());
}

// r1c1=1 needs a 2 in r1c2, and a 2 in r2c1.
constexpr const char* kTwoDots = "white-dot:r1c1,r1c2+white-dot:r1c1,r2c1";

TEST(ConstraintChains, NetsAndWhipsPassThroughConstraints) {
  const Position position = with_cells("r1c1=1259", std::string("classic+") + kTwoDots);
  for (const char* rules : {"forcing-net", "fillings,whip"}) {
    const std::vector<Step> steps = proved_steps(position, rules);
    const auto against = [&](Digit digit) { return std::ranges::find(steps, Candidates{{0, digit}}, &Step::remove); };
    ASSERT_NE(against(0), steps.end()) << rules;
    EXPECT_THAT(against(0)->constraints, testing::UnorderedElementsAre(0, 1));
    EXPECT_EQ(against(4), steps.end());
  }
}

TEST(ConstraintChains, AChainUsesADigitThatACageMustHold) {
  // Each cage holds a 1 and a 2, and r1c1 sees r1c9.
  Position position = bare_grid("cage:r1c1,r4c4:sum=3+cage:r1c9,r9c9:sum=3");
  position = fixpoint(position, "fillings");
  EXPECT_THAT(removed_by(position, "must-hold,lemma-aic"), HasSubstr("r4c9=1"));
}

TEST(ConstraintChains, ADeepNetRunsOnlyAmongConstraints) {
  EXPECT_THAT(proved_steps(position_of(kExampleStalled), "deep-forcing-net"), IsEmpty());
  const Position puzzle = variant_puzzle("cage", 1);
  const Outcome outcome = Solver({.rules = select_rules("singles,deep-forcing-net,-search")}).solve(puzzle);
  EXPECT_EQ(outcome.end.filling(), variant_solutions(puzzle).at(0));
}

void expect_sound(const Position& puzzle, const std::vector<CheckedStep>& steps,
                  const std::vector<Filling>& solutions) {
  for (const auto& [step, check] : steps) {
    EXPECT_EQ(check.verdict, Verdict::kProved) << puzzle.geometry().name() << '\n' << step.text << '\n' << check.reason;
    for (const Filling& solution : solutions) {
      for (const auto [cell, digit] : step.place) EXPECT_EQ(solution[cell], digit) << step.text;
      for (const auto [cell, digit] : step.remove) EXPECT_NE(solution[cell], digit) << step.text;
    }
  }
}

TEST(ConstraintKinds, EachHasRandomPuzzles) { EXPECT_THAT(variant_kinds(), testing::IsSupersetOf(constraint_kinds())); }

class SlowVariantSteps : public testing::TestWithParam<std::string_view> {};

// With few rules in use, nets and whips do the work.
TEST_P(SlowVariantSteps, AgreeWithBruteForce) {
  int seed = 0;
  for (const char* rules :
       {"all", "singles,forcing,house-sum", "singles,constraints,whips", "deep-forcing-net,singles"}) {
    for (const long most : {1, 4}) {
      const Position puzzle = variant_puzzle(GetParam(), ++seed, most);
      const std::vector<Filling> solutions = variant_solutions(puzzle);
      const Outcome outcome = Solver({.rules = select_rules(rules + std::string(",-search"))}).solve(puzzle);
      expect_sound(puzzle, outcome.steps, solutions);
      if (solutions.size() > 1 || seed > 2) continue;
      EXPECT_EQ(outcome.end.filling(), solutions.front()) << puzzle.geometry().name();
    }
  }
}

INSTANTIATE_TEST_SUITE_P(SlowKinds, SlowVariantSteps, testing::ValuesIn(variant_kinds()));

}  // namespace
}  // namespace kempe::test
