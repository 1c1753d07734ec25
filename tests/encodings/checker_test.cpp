#include "kempe/encodings/check/checker.hpp"

#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::HasSubstr;

class CheckerTest : public testing::Test {
 protected:
  Candidates named(const std::string& names) const { return candidates_of(position, names); }

  // The deduction of the example, written out.
  Step six_cells() const {
    return {.remove = named("r5c6=3 r6c5=3 r6c6=3"),
            .truths = {named("r3c5=3 r3c5=5"), named("r3c6=3 r3c6=5"), named("r5c7=3 r5c7=5"), named("r6c7=3 r6c7=5"),
                       named("r5c6=5 r6c5=5 r6c6=5")},
            .closed = {named("r3c5=3 r3c6=5 r5c6=3 r5c7=5 r6c5=5 r6c7=3"),
                       named("r3c5=5 r3c6=3 r5c6=5 r5c7=3 r6c5=3 r6c7=5")}};
  }

  void expect_refuted(const Step& step, const std::string& reason) {
    const Check check = checker.check(position, step);
    EXPECT_EQ(check.verdict, Verdict::kRefuted);
    EXPECT_THAT(check.reason, HasSubstr(reason));
  }

  Position position = position_of(kExampleStalled);
  Checker checker;
};

TEST_F(CheckerTest, ProvesTheSixCellSystem) {
  EXPECT_EQ(checker.check(position, six_cells()).verdict, Verdict::kProved);
}

TEST_F(CheckerTest, RefutesAStepWithAnyOneTruthDroppedAndShowsAModel) {
  for (int dropped = 0; dropped < 5; ++dropped) {
    Step step = six_cells();
    step.truths.erase(step.truths.begin() + dropped);
    const Check check = checker.check(position, step);
    ASSERT_EQ(check.verdict, Verdict::kRefuted);
    EXPECT_THAT(check.counter_model, testing::Contains(testing::AnyOfArray(step.remove)));
    for (const Candidates& truth : step.truths)
      EXPECT_THAT(check.counter_model, testing::Contains(testing::AnyOfArray(truth)));
  }
}

TEST_F(CheckerTest, RefutesAStepWithAClosedEntryDropped) {
  Step step = six_cells();
  step.closed.pop_back();
  expect_refuted(step, "do not rule out r6c5=3");
}

TEST_F(CheckerTest, RefutesATrueConclusionThatDoesNotFollow) {
  Step step = six_cells();
  step.remove.push_back(named("r1c2=1").front());
  expect_refuted(step, "do not rule out r1c2=1");
  expect_refuted({.place = named("r1c2=7"), .truths = {named("r1c2=1 r1c2=7")}}, "do not force r1c2=7");
  expect_refuted({.place = named("r1c2=7")}, "do not force r1c2=7");
}

TEST_F(CheckerTest, RefutesAFalseTruth) {
  expect_refuted({.place = named("r1c2=7"), .truths = {named("r1c2=7")}}, "is neither all");
  expect_refuted({.remove = named("r1c2=1"), .truths = {{}}}, "is neither all");
  expect_refuted({.remove = named("r1c2=1"), .truths = {named("r1c2=7 r3c5=3")}}, "is neither all");
}

TEST_F(CheckerTest, TakesAFilledCellAsATruth) {
  EXPECT_EQ(checker.check(position, {.remove = named("r1c2=3"), .truths = {named("r1c1=3")}}).verdict,
            Verdict::kProved);
}

TEST_F(CheckerTest, RefutesAStepWithoutAConclusion) {
  expect_refuted({.truths = {named("r1c1=3")}}, "concludes nothing");
}

TEST_F(CheckerTest, RefutesACandidateOutsideTheGrid) {
  for (const Candidate stray : Candidates{{81, 0}, {-1, 0}, {0, 9}, {0, kBlank}}) {
    std::vector<Step> steps(4, six_cells());
    steps[0].place.push_back(stray);
    steps[1].remove.push_back(stray);
    steps[2].truths.push_back({stray});
    steps[3].closed.push_back({stray});
    for (const Step& step : steps) expect_refuted(step, "outside the grid");
  }
}

TEST_F(CheckerTest, RefutesMalformedClosedEntries) {
  const auto with_entry = [&](const std::string& names) {
    Step step = six_cells();
    step.closed.push_back(named(names));
    return step;
  };
  expect_refuted(with_entry("r1c1=3 r1c2=1 r4c1=1 r4c2=3"), "r1c1 is a given");
  expect_refuted(with_entry("r1c2=1 r1c5=7 r6c2=7 r6c5=1"), "no other filling");  // four blocks
  expect_refuted(with_entry("r1c2=1"), "no other filling");
  expect_refuted(with_entry(""), "no other filling");
  expect_refuted(with_entry("r1c2=1 r1c2=7"), "r1c2=1 conflicts with r1c2=7");
}

// A step that needs no closed entry, so that only the entry decides its verdict.
Step citing(const Position& position, const Candidates& entry) {
  const Candidates truth = position.candidates_of(Truth::of_cell(80));
  return {.place = truth, .truths = {truth}, .closed = {entry}};
}

TEST_F(CheckerTest, RefutesAClosedEntryThatADiagonalBreaks) {
  Random random(1);
  const GeometryPtr geometry = GeometrySpec("classic+diagonals").build(9);
  Filling givens = random_solution(geometry, random);
  const Candidates on_diagonal = named("r1c1=1 r1c4=2 r2c1=2 r2c4=1");
  const Candidates off_diagonal = named("r1c3=1 r1c4=2 r2c3=2 r2c4=1");
  for (const Candidates& entry : {on_diagonal, off_diagonal}) {
    for (const Candidate candidate : entry) givens[candidate.cell] = kBlank;
  }
  position = Position(geometry, givens);
  EXPECT_EQ(checker.check(position, citing(position, off_diagonal)).verdict, Verdict::kProved);
  expect_refuted(citing(position, on_diagonal), "no other filling");
}

TEST_F(CheckerTest, RefutesAClosedEntryInAPuzzleWithSeveralSolutions) {
  const Candidates entry = named("r3c1=1 r3c2=2 r5c1=2 r5c2=1");
  position = position_of(kFourSolutions);
  expect_refuted(citing(position, entry), "this one has several");
}

TEST_F(CheckerTest, KeepsTheOtherFillingWithinTheStartingMarks) {
  const Candidates entry = six_cells().closed.front();
  position.adopt_progress_as_marks();
  EXPECT_EQ(checker.check(position, citing(position, entry)).verdict, Verdict::kProved);
  position.remove(named("r6c5=3").front());
  EXPECT_EQ(checker.check(position, citing(position, entry)).verdict, Verdict::kProved);
  position.adopt_progress_as_marks();
  expect_refuted(citing(position, entry), "within the starting marks");
}

TEST_F(CheckerTest, ChecksSearchAgainstTheWholePositionAndNeverCallsItProved) {
  EXPECT_EQ(checker.check(position, {.rule = "search", .place = named("r1c2=7")}).verdict, Verdict::kSearched);
  expect_refuted({.rule = "search", .place = named("r1c2=1")}, "the position does not force r1c2=1");
  expect_refuted({.rule = "search", .place = named("r1c2=9")}, "the position does not force r1c2=9");
  position = position_of(kFourSolutions);
  expect_refuted({.rule = "search", .remove = named("r1c4=1 r1c4=2 r1c4=4")}, "does not rule out");
}

TEST_F(CheckerTest, ProvesALargeSetByCounting) {
  constexpr int kSet = 16;
  const GeometryPtr geometry = GeometrySpec("latin").build(35);
  std::vector<DigitSet> marks(geometry->cell_count(), geometry->digits());
  std::fill_n(marks.begin(), kSet, DigitSet::below(kSet));
  position = Position::from_marks(geometry, marks);
  Step step{.remove = {{kSet, 0}, {kSet + 1, 3}}};
  for (Cell cell = 0; cell < kSet; ++cell) step.truths.push_back(position.candidates_of(Truth::of_cell(cell)));
  EXPECT_EQ(checker.check(position, step).verdict, Verdict::kProved);
  step.truths.pop_back();
  expect_refuted(step, "do not rule out");
}

TEST_F(CheckerTest, GivesUnknownOnceTheTimeIsUp) {
  EXPECT_EQ(checker.check(position, six_cells(), Deadline::after(0)).verdict, Verdict::kUnknown);
}

}  // namespace
}  // namespace kempe::test
