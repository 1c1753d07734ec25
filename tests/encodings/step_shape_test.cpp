#include "kempe/encodings/check/step_shape.hpp"

#include <set>

#include <gtest/gtest.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/encodings/check/checker.hpp"
#include "kempe/encodings/check/obligation.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using Formula = std::set<std::set<int>>;

Formula formula_of(const std::vector<std::vector<int>>& clauses) {
  Formula formula;
  for (const std::vector<int>& clause : clauses) formula.emplace(clause.begin(), clause.end());
  return formula;
}

// What the checker asks Z3 where a step has no shape.
Formula plain_formula(const Geometry& geometry, const Step& step) {
  const Obligation obligation = obligation_of(geometry, step);
  Formula formula = formula_of(obligation.premises);
  formula.emplace(obligation.denials.begin(), obligation.denials.end());
  for (const std::vector<int>& group : obligation.at_most_one) {
    for (std::size_t i = 0; i < group.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) formula.insert({-group[i], -group[j]});
    }
  }
  return formula;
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

class StepShapeTest : public testing::Test {
 protected:
  Step removing(const std::string& victim, const std::vector<std::string>& truths) const {
    Step step{.remove = candidates_of(position, victim)};
    for (const std::string& truth : truths) step.truths.push_back(candidates_of(position, truth));
    return step;
  }
  Step x_wing(const std::string& victim) const { return removing(victim, {"r2c1=5 r2c7=5", "r6c1=5 r6c7=5"}); }
  StepShape shape_of(const Step& step) const { return StepShape::of(position.geometry(), step).value(); }
  Verdict verdict(const Step& step) { return checker.check(position, step).verdict; }

  Position position = with_places(5, {"r2c1 r2c7", "r6c1 r6c7"});
  Checker checker;
};

TEST_F(StepShapeTest, IsTheSameForTheSameReasoningElsewhere) {
  const Step turned = removing("r1c8=3", {"r1c1=3 r4c1=3", "r1c4=3 r4c4=3"});
  EXPECT_EQ(shape_of(x_wing("r9c1=5")), shape_of(turned));
  EXPECT_EQ(shape_of(x_wing("r9c1=5")).hash(), shape_of(turned).hash());
  EXPECT_NE(shape_of(x_wing("r9c1=5")), shape_of(x_wing("r9c2=5")));
}

TEST_F(StepShapeTest, AsksZ3ExactlyWhatThePlainEncodingDoes) {
  position = position_of(kExampleStalled);
  int closed = 0;
  for (const Step& sound : proved_steps(position, "chains,wings,als,uniqueness")) {
    std::vector<Step> steps = near_misses(sound);
    steps.push_back(sound);
    for (const Step& step : steps) {
      const std::optional<StepShape> shape = StepShape::of(position.geometry(), step);
      EXPECT_TRUE(!shape || formula_of(shape->clauses()) == plain_formula(position.geometry(), step)) << step.text;
      closed += shape && !step.closed.empty() ? 1 : 0;
    }
  }
  EXPECT_GT(closed, 0);
}

TEST_F(StepShapeTest, HoldsUpToSixtyFourCandidates) {
  Step step;
  for (Cell cell = 0; cell < 64; ++cell) step.remove.push_back({cell, 0});
  EXPECT_EQ(formula_of(shape_of(step).clauses()), plain_formula(position.geometry(), step));
  step.remove.push_back({64, 0});
  EXPECT_EQ(StepShape::of(position.geometry(), step), std::nullopt);
}

TEST_F(StepShapeTest, NeverLendsAProofToAStepThatLacksOneConflict) {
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

TEST_F(StepShapeTest, NeverLendsAProofToAnotherGeometry) {
  const Step claiming = removing("r2c3=5", {"r1c1=5 r1c2=5"});
  position = with_places(5, {"r1c1 r1c2"});
  ASSERT_EQ(verdict(claiming), Verdict::kProved);
  position = with_places(5, {"r1c1 r1c2"}, "latin");
  EXPECT_EQ(checker.check(position, claiming).reason, "the premises do not rule out r2c3=5");
}

TEST_F(StepShapeTest, StillConfirmsThePremisesOfAKnownShape) {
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

TEST_F(StepShapeTest, LeavesEveryVerdictAsANewCheckerGivesIt) {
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

TEST_F(StepShapeTest, AreForgottenWhenMemoryIsFull) {
  const StepShape first = shape_of(x_wing("r9c1=5"));
  const StepShape second = shape_of(x_wing("r9c7=5"));
  ProvedShapes shapes(first.bytes() + 100);
  shapes.add(first);
  EXPECT_TRUE(shapes.contains(first));
  EXPECT_FALSE(shapes.contains(second));
  shapes.add(second);
  EXPECT_FALSE(shapes.contains(first));
  EXPECT_TRUE(shapes.contains(second));
}

}  // namespace
}  // namespace kempe::test
