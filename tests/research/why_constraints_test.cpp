// `why` and `eliminate` on puzzles with more than houses.

#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/encodings/check/checker.hpp"
#include "kempe/research/analysis/eliminate.hpp"
#include "kempe/research/analysis/truth_sets.hpp"
#include "kempe/research/analysis/why.hpp"
#include "support/puzzles.hpp"
#include "support/variants.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Position blank_with(const std::string& name, int size = 4) {
  const GeometryPtr geometry = GeometrySpec(name).build(size);
  return {geometry, Filling(geometry->cell_count(), kBlank)};
}

Step bare_step(Step step) {
  step.argument.clear();
  return step;
}

TEST(WhyWithConstraints, CitesTheOneCageThatDecidesInASettersWords) {
  const Position position = blank_with("classic+thermo:r3c1,r3c2,r3c3+cage:r1c1,r1c2:sum=3");
  const WhyAnswer found = explain(position, candidates_of(position, "r1c3=1").front());
  ASSERT_TRUE(found.is_smallest());
  const auto& [step, check] = found.step.value();
  EXPECT_EQ(check.verdict, Verdict::kProved) << check.reason;
  EXPECT_THAT(step.constraints, ElementsAre(1));
  EXPECT_EQ(step.size(), 0);
  EXPECT_THAT(step.text, HasSubstr("3 cage at r1c1"));
  EXPECT_FALSE(explain(position, candidates_of(position, "r1c1=1").front()).step);
}

TEST(WhyWithConstraints, ArguesLineByLineThroughSeveralConstraints) {
  const Position position = blank_with("classic+thermo:r1c1,r1c2+thermo:r1c2,r1c3+thermo:r1c3,r1c4");
  const auto [step, check] = explain(position, candidates_of(position, "r1c1=2").front()).step.value();
  EXPECT_EQ(check.verdict, Verdict::kProved) << check.reason;
  EXPECT_EQ(premise_count(step), 3);
  EXPECT_GT(step.argument.size(), 1U) << step.text;
}

TEST(WhyWithConstraints, GivesProvedStepsWithNoPremiseToSpare) {
  Checker checker;
  int citing = 0;
  for (const std::string_view kind : {"arrow", "renban", "mixed", "anti-knight", "graph", "outline"}) {
    const Position position = variant_puzzle(kind, 3);
    const Filling solution = variant_solutions(position).at(0);
    const Cell cell = std::ranges::find(position.filling(), kBlank) - position.filling().begin();
    const Candidate candidate{cell, position.candidates(cell).front()};
    const WhyAnswer found = explain(position, candidate);
    const Step step = bare_step(found.step.value().step);
    EXPECT_EQ(found.step.value().check.verdict, Verdict::kProved) << kind << found.step.value().check.reason;
    EXPECT_EQ(solution[cell] == candidate.digit ? step.place : step.remove, Candidates{candidate}) << kind;
    citing += step.constraints.empty() ? 0 : 1;
    for (int spared = 0; spared < premise_count(step); ++spared) {
      Step fewer = step;
      if (spared < step.size()) fewer.truths.erase(fewer.truths.begin() + spared);
      if (spared >= step.size()) fewer.constraints.erase(fewer.constraints.begin() + spared - step.size());
      EXPECT_EQ(checker.check(position, fewer).verdict, Verdict::kRefuted) << kind;
    }
  }
  EXPECT_GT(citing, 0);
}

// The search must meet every set of one or two premises that the checker proves and that has none to spare.
TEST(WhyWithConstraints, SearchMissesNoSmallSet) {
  Checker checker;
  int met = 0;
  for (const char* name : {"classic+cage:r1c1,r1c2:sum=4+thermo:r1c2,r2c3,r1c3", "graph:3:4:1-2,1-3,2-3,3-4,2-4"}) {
    Position position = blank_with(name, name[0] == 'g' ? 3 : 4);
    position.remove({1, 2});
    position.remove({2, 2});
    const Filling solution = variant_solutions(position, 1).at(0);
    TruthSets sets(position, solution, false);
    const auto truths = static_cast<int>(sets.truths().size());
    const int count = truths + static_cast<int>(position.geometry().constraints().size());
    const Candidate victim = name[0] == 'g' ? Candidate{3, 0} : Candidate{2, 1};
    const auto decides = [&](const std::set<int>& premises) {
      Step step{.remove = {victim}};
      for (const int each : premises) {
        each < truths ? step.truths.push_back(sets.truths()[each]) : step.constraints.push_back(each - truths);
      }
      return checker.check(position, step).verdict == Verdict::kProved;
    };
    std::set<std::set<int>> visited;
    ASSERT_TRUE(sets.search(victim, {.size = 2, .effort = 1'000'000}, [&](const Truths& found) {
      std::set<int> premises;
      for (const Truth truth : found) {
        premises.insert(std::ranges::find(sets.truths(), position.candidates_of(truth)) - sets.truths().begin());
      }
      for (const int place : sets.chosen_constraints()) premises.insert(truths + place);
      EXPECT_TRUE(decides(premises));
      return visited.insert(premises).second;
    }));
    // Among houses, sets of truths alone have their own test.
    for (int one = count == truths ? 0 : truths; one < count; ++one) {
      for (int other = 0; other <= one; ++other) {
        if (!decides({one, other}) || (one != other && (decides({one}) || decides({other})))) continue;
        EXPECT_TRUE(visited.contains({one, other})) << name << ' ' << one << ' ' << other;
        ++met;
      }
    }
  }
  EXPECT_GE(met, 2);
}

TEST(WhyWithConstraints, FindsOnlyClosedSystemsWhoseSwapKeepsEveryConstraint) {
  const auto is_closed = [](const std::string& name) {
    const Position position = blank_with(name, 9);
    return !closed_system_among(position, candidates_of(position, "r1c1=1 r1c4=2 r2c1=2 r2c4=1")).empty();
  };
  EXPECT_TRUE(is_closed("classic"));
  EXPECT_TRUE(is_closed("classic+cage:r1c1,r2c1,r3c1:sum=9"));
  EXPECT_FALSE(is_closed("classic+cage:r1c1,r1c2:sum=4"));
  EXPECT_FALSE(is_closed("classic+thermo:r1c1,r2c1"));
  EXPECT_FALSE(is_closed("classic+anti-knight"));
}

TEST(WhyWithConstraints, ProvesItsAnswersUnderUniqueness) {
  for (const std::string_view kind : {"thermo", "graph"}) {
    Position position = variant_puzzle(kind, 1);
    const Filling solution = variant_solutions(position).at(0);
    for (Cell cell = 0; cell < std::ssize(solution) / 2; ++cell) position.place({cell, solution[cell]});
    const Cell cell = std::ranges::find(position.filling(), kBlank) - position.filling().begin();
    const WhyAnswer found = explain(position, {cell, position.candidates(cell).back()}, {.assume_unique = true});
    EXPECT_EQ(found.step.value().check.verdict, Verdict::kProved) << kind << found.step.value().check.reason;
  }
}

TEST(EliminateWithConstraints, GivesAllThatTheCitedConstraintsDoAndNoRank) {
  const Position position = blank_with("classic+thermo:r3c1,r3c2,r3c3+cage:r1c1,r1c2:sum=3");
  const Elimination found = eliminate(position, {.constraints = {1}});
  EXPECT_EQ(found.step.remove, candidates_of(position,
                                             "r1c1=3 r1c1=4 r1c2=3 r1c2=4 r1c3=1 r1c3=2 r1c4=1 r1c4=2 r2c1=1 "
                                             "r2c1=2 r2c2=1 r2c2=2"));
  EXPECT_THAT(found.step.constraints, ElementsAre(1));
  EXPECT_TRUE(found.links.empty());
  EXPECT_EQ(Checker().check(position, found.step).verdict, Verdict::kProved);
  EXPECT_THROW(eliminate(position, {.constraints = {2}}), InputError);
}

// v2 lies between the givens v1 and v3, and has the colours 2 and 3. Only its neighbour v4 can forbid their swap.
TEST(EliminateWithConstraints, ConcludesNoMoreThanAnEntryWithUnlessAllows) {
  const Position position(GeometrySpec("graph:3:4:1-2,2-3,2-4").build(3), {0, kBlank, 0, kBlank});
  Step given{.truths = {candidates_of(position, "v2=2 v2=3")}, .closed = {candidates_of(position, "v2=2")}};
  EXPECT_EQ(eliminate(position, given).step.place, candidates_of(position, "v2=3"));
  given.unless = {candidates_of(position, "v4=3")};
  const Step step = eliminate(position, given).step;
  EXPECT_TRUE(step.place.empty());
  EXPECT_EQ(step.unless, given.unless);
}

}  // namespace
}  // namespace kempe::test
