#include "kempe/encodings/check/shape.hpp"

#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include <gtest/gtest.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/core/random.hpp"
#include "kempe/encodings/check/checker.hpp"
#include "kempe/encodings/check/formula.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using ClauseSet = std::set<std::set<int>>;

ClauseSet clause_set_of(const Geometry& geometry, const Statements& statements) {
  ClauseSet clauses;
  for (const Clause& clause : formula_of(geometry, statements).clauses) clauses.emplace(clause.begin(), clause.end());
  return clauses;
}

// The step with one thing changed, in every way that keeps its premises true.
std::vector<Step> near_misses(const Step& step) {
  std::vector<Step> misses(4, step);
  std::swap(misses[0].place, misses[0].remove);
  const auto conclusion = [](Step& miss) -> Candidate& { return (miss.remove.empty() ? miss.place : miss.remove)[0]; };
  conclusion(misses[1]).cell = (conclusion(misses[1]).cell + 1) % 81;
  conclusion(misses[2]).digit = (conclusion(misses[2]).digit + 1) % 9;
  step.closed.empty() ? misses[3].truths.pop_back() : misses[3].closed.pop_back();
  return misses;
}

class ShapeTest : public testing::Test {
 protected:
  Step removing(const std::string& victim, const std::vector<std::string>& truths) const {
    Step step{.remove = candidates_of(position, victim)};
    for (const std::string& truth : truths) step.truths.push_back(candidates_of(position, truth));
    return step;
  }
  Step x_wing(const std::string& victim) const { return removing(victim, {"r2c1=5 r2c7=5", "r6c1=5 r6c7=5"}); }
  Shape shape_of(const Step& step) const {
    Statements statements = one_of_each(step.truths);
    statements.push_back(Statement::one_of(step.remove));
    Shape shape;
    EXPECT_TRUE(shape.assign(position.geometry(), statements));
    return shape;
  }
  Verdict verdict(const Step& step) { return checker.check(position, step).verdict; }

  Position position = with_places(5, {"r2c1 r2c7", "r6c1 r6c7"});
  Checker checker;
};

TEST_F(ShapeTest, IsTheSameForTheSameReasoningElsewhere) {
  const Step turned = removing("r1c8=3", {"r1c1=3 r4c1=3", "r1c4=3 r4c4=3"});
  EXPECT_EQ(shape_of(x_wing("r9c1=5")), shape_of(turned));
  EXPECT_EQ(shape_of(x_wing("r9c1=5")).hash(), shape_of(turned).hash());
  EXPECT_NE(shape_of(x_wing("r9c1=5")), shape_of(x_wing("r9c2=5")));
}

// Few and short statements about few candidates, so that shapes recur, also between geometries.
TEST_F(ShapeTest, IsEqualOnlyWhereTheFormulasAreEqual) {
  const std::vector<GeometryPtr> geometries = {GeometrySpec("classic").build(4), GeometrySpec("latin").build(4),
                                               GeometrySpec("classic+diagonals").build(4)};
  const auto hash = [](const Shape& shape) { return shape.hash(); };
  std::unordered_map<Shape, ClauseSet, decltype(hash)> formulas;
  Random random(1);
  Shape shape;
  int recurrences = 0;
  for (int round = 0; round < 6000; ++round) {
    const Geometry& geometry = *geometries[round % 3];
    std::vector<Candidates> lists(2 + 2 * random.below(3));
    for (Candidates& list : lists) {
      list.resize(random.below(3));
      for (Candidate& each : list) each = {random.below(6), random.below(2)};
    }
    Statements statements;
    for (std::size_t i = 0; i < lists.size(); i += 2) statements.push_back({lists[i], lists[i + 1]});
    ASSERT_TRUE(shape.assign(geometry, statements));
    const ClauseSet clauses = clause_set_of(geometry, statements);
    const auto [known, is_new] = formulas.emplace(shape, clauses);
    ASSERT_EQ(known->second, clauses) << "round " << round;
    recurrences += is_new ? 0 : 1;
  }
  EXPECT_GT(recurrences, 2000);
  EXPECT_GT(formulas.size(), 2000U);
}

TEST_F(ShapeTest, HoldsUpToSixtyFourCandidates) {
  Step step;
  for (Cell cell = 0; cell < 64; ++cell) step.remove.push_back({cell, 0});
  const Shape full = shape_of(step);
  step.remove.back().digit = 1;
  EXPECT_NE(shape_of(step), full);
  step.remove.push_back({64, 0});
  EXPECT_FALSE(Shape().assign(position.geometry(), {Statement::one_of(step.remove)}));
}

TEST_F(ShapeTest, NeverLendsAProofToAStepThatLacksOneConflict) {
  ASSERT_EQ(verdict(x_wing("r9c1=5")), Verdict::kProved);
  EXPECT_EQ(verdict(x_wing("r8c1=5")), Verdict::kProved);
  EXPECT_EQ(verdict(x_wing("r4c2=5")), Verdict::kRefuted);
  EXPECT_EQ(verdict(x_wing("r9c1=4")), Verdict::kRefuted);
  EXPECT_EQ(verdict(x_wing("r9c1=5 r9c2=5")), Verdict::kRefuted);
  position = with_places(5, {"r2c1 r2c7", "r6c1 r6c8"});
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(verdict(removing("r9c1=5", {"r2c1=5 r2c7=5", "r6c1=5 r6c8=5"})), Verdict::kRefuted);
  }
}

TEST_F(ShapeTest, NeverLendsAProofToAnotherGeometry) {
  const Step claiming = removing("r2c3=5", {"r1c1=5 r1c2=5"});
  position = with_places(5, {"r1c1 r1c2"});
  ASSERT_EQ(verdict(claiming), Verdict::kProved);
  position = with_places(5, {"r1c1 r1c2"}, "latin");
  EXPECT_EQ(checker.check(position, claiming).reason, "the premises do not rule out r2c3=5");
}

TEST_F(ShapeTest, StillConfirmsThePremisesOfAKnownShape) {
  ASSERT_EQ(verdict(x_wing("r9c1=5")), Verdict::kProved);
  position = with_places(5, {"r2c1 r2c7", "r6c1 r6c4 r6c7"});
  EXPECT_EQ(verdict(x_wing("r9c1=5")), Verdict::kRefuted);

  position = position_of(kExampleStalled);
  const Step closed = proved_steps(position, "closed-system").at(0);
  ASSERT_EQ(verdict(closed), Verdict::kProved);
  position.adopt_progress_as_marks();
  for (const Candidate candidate : candidates_of(position, "r6c5=3")) position.remove(candidate);
  position.adopt_progress_as_marks();
  EXPECT_EQ(verdict(closed), Verdict::kRefuted);
}

TEST_F(ShapeTest, LeavesEveryVerdictAsANewCheckerGivesIt) {
  position = position_of(kExampleStalled);
  std::vector<Step> steps;
  for (const char* rule : {"wings", "chains", "als", "closed-system"}) {
    for (const Step& step : proved_steps(position, rule)) {
      ASSERT_EQ(verdict(step), Verdict::kProved);
      if (steps.empty() || steps.back().rule != step.rule) steps.push_back(step);
    }
  }
  int refuted = 0;
  for (const Step& step : steps) {
    for (const Step& miss : near_misses(step)) {
      const Check warm = checker.check(position, miss);
      const Check cold = Checker().check(position, miss);
      EXPECT_EQ(warm.verdict, cold.verdict) << step.text;
      EXPECT_EQ(warm.counter_model, cold.counter_model) << step.text;
      refuted += warm.verdict == Verdict::kRefuted ? 1 : 0;
    }
  }
  EXPECT_GT(refuted, 2 * std::ssize(steps));
}

TEST_F(ShapeTest, AreForgottenWhenMemoryIsFull) {
  const Shape first = shape_of(x_wing("r9c1=5"));
  const Shape second = shape_of(x_wing("r9c7=5"));
  ImpossibleShapes shapes(first.bytes() + 100);
  shapes.add(first);
  EXPECT_TRUE(shapes.contains(first));
  EXPECT_FALSE(shapes.contains(second));
  shapes.add(second);
  EXPECT_FALSE(shapes.contains(first));
  EXPECT_TRUE(shapes.contains(second));
}

}  // namespace
}  // namespace kempe::test
