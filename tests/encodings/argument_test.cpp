#include "kempe/core/argument.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "kempe/core/counter_model.hpp"
#include "kempe/core/geometry_spec.hpp"
#include "kempe/encodings/check/checker.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

class ArgumentTest : public testing::Test {
 protected:
  Candidates named(const std::string& names) const { return candidates_of(position, names); }

  // A skyscraper, as a chain from the candidate that it removes.
  Step skyscraper() const {
    return {.remove = named("r1c8=5"),
            .truths = {named("r2c1=5 r2c7=5"), named("r6c1=5 r6c8=5")},
            .argument = {{.supposed = named("r1c8=5"), .then = named("r2c1=5"), .truths = {0}},
                         {.supposed = named("r1c8=5"), .then = named("r6c8=5"), .truths = {1}, .uses = {0}},
                         {.supposed = named("r1c8=5"), .uses = {1}}}};
  }

  Verdict verdict(const Step& step) { return checker.check(position, step).verdict; }
  Check expect_refuted(const Step& step, const std::string& reason) {
    Check check = checker.check(position, step);
    EXPECT_EQ(check.verdict, Verdict::kRefuted);
    EXPECT_EQ(check.reason, reason);
    return check;
  }

  Position position = with_places(5, {"r2c1 r2c7", "r6c1 r6c8"});
  Checker checker;
};

TEST_F(ArgumentTest, IsProvedLineByLine) { EXPECT_EQ(verdict(skyscraper()), Verdict::kProved); }

TEST_F(ArgumentTest, GivesALineOnlyWhatItCites) {
  Step step = skyscraper();
  step.argument[1].uses.clear();
  const Check check = expect_refuted(step, "line 2 of the argument (argument[1]) does not follow from what it cites");
  EXPECT_TRUE(has_counter_model(check));
  EXPECT_EQ(check.counter_model, named("r1c8=5 r6c1=5"));

  step = skyscraper();
  step.argument[0].truths = {1};
  expect_refuted(step, "line 1 of the argument (argument[0]) does not follow from what it cites");
}

TEST_F(ArgumentTest, DoesNotCarryASuppositionOverToALaterLine) {
  Step step = skyscraper();
  step.argument[1].supposed.clear();
  expect_refuted(step, "line 2 of the argument (argument[1]) does not follow from what it cites");
}

TEST_F(ArgumentTest, TellsAnEmptyCounterModelFromNone) {
  Step step = skyscraper();
  step.argument.push_back({});
  const Check empty = expect_refuted(step, "line 4 of the argument (argument[3]) does not follow from what it cites");
  EXPECT_TRUE(empty.counter_model.empty());
  EXPECT_TRUE(has_counter_model(empty));
  EXPECT_TRUE(has_counter_model(expect_refuted({.place = named("r1c1=1")}, "the premises do not force r1c1=1")));
  EXPECT_FALSE(has_counter_model(expect_refuted({}, "the step concludes nothing")));
  EXPECT_FALSE(has_counter_model(checker.check(position, skyscraper())));
}

TEST_F(ArgumentTest, IsRefutedForNamingWhatIsNotThere) {
  const auto expect_fault = [&](const ArgumentLine& line, const std::string& fault) {
    Step step = skyscraper();
    step.argument[1] = line;
    EXPECT_FALSE(has_counter_model(expect_refuted(step, "line 2 of the argument (argument[1]) " + fault)));
  };
  expect_fault({.truths = {2}}, "cites truths[2], which is not there");
  expect_fault({.truths = {-1}}, "cites truths[-1], which is not there");
  expect_fault({.closed = {0}}, "cites closed[0], which is not there");
  expect_fault({.closed = {-1}}, "cites closed[-1], which is not there");
  expect_fault({.uses = {3}}, "uses argument[3], which is not there");
  expect_fault({.uses = {-1}}, "uses argument[-1], which is not there");
  expect_fault({.uses = {1}}, "uses itself");
  expect_fault({.uses = {0, 2}}, "uses line 3, which comes later");
  expect_fault({.supposed = {{81, 0}}}, "names a cell or digit outside the grid");
  expect_fault({.then = {{0, 9}}}, "names a cell or digit outside the grid");
}

TEST_F(ArgumentTest, NeedsOneLineForEachConclusion) {
  Step step = skyscraper();
  step.remove = named("r1c8=5 r3c8=5");  // the truths would give both
  const Check check = expect_refuted(step, "the lines of the argument do not rule out r3c8=5");
  EXPECT_TRUE(has_counter_model(check));
  EXPECT_EQ(check.counter_model, named("r3c8=5"));

  step.argument = {{.then = named("r2c7=5 r6c8=5"), .truths = {0, 1}}};
  EXPECT_EQ(verdict(step), Verdict::kProved);
  step.place = named("r2c7=5");
  expect_refuted(step, "the lines of the argument do not force r2c7=5, and the premises do not force r2c7=5");

  step.place.clear();
  step.argument = {{.then = step.truths[0], .truths = {0}}, {.then = step.truths[1], .truths = {1}}};
  EXPECT_FALSE(has_counter_model(
      expect_refuted(step, "no single line of the argument rules out r1c8=5, though several together do")));
}

TEST_F(ArgumentTest, PlacesWhatALineGivesOutright) {
  position = with_cells("r1c1=12 r1c2=12 r1c3=123");
  Step step{.place = named("r1c3=3"),
            .truths = {named("r1c1=1 r1c1=2"), named("r1c2=1 r1c2=2"), named("r1c3=1 r1c3=2 r1c3=3")},
            .argument = {{.then = named("r1c3=3"), .truths = {0, 1, 2}}}};
  EXPECT_EQ(verdict(step), Verdict::kProved);
  step.argument[0].supposed = named("r9c9=9");
  expect_refuted(step, "the lines of the argument do not force r1c3=3");
}

TEST_F(ArgumentTest, StillNeedsTruePremisesEvenIfNoLineCitesThem) {
  Step step = skyscraper();
  step.truths.push_back(named("r9c9=1"));
  EXPECT_THAT(checker.check(position, step).reason, testing::HasSubstr("is neither all"));
  step = skyscraper();
  step.closed.push_back(named("r9c9=1"));
  EXPECT_THAT(checker.check(position, step).reason, testing::HasSubstr("is not closed"));
}

TEST_F(ArgumentTest, IsCheckedOnASearchStepToo) {
  Step step = skyscraper();
  step.rule = kSearchRule;
  EXPECT_EQ(verdict(step), Verdict::kSearched);
  step.argument[2].uses.clear();
  expect_refuted(step, "line 3 of the argument (argument[2]) does not follow from what it cites");
}

TEST_F(ArgumentTest, MayBeOfAnySize) {
  Step step = skyscraper();
  for (int line = 2; line < 5000; ++line) step.argument.push_back({.supposed = named("r1c8=5"), .uses = {line}});
  step.argument.back().uses.assign(200, 2);
  EXPECT_EQ(verdict(step), Verdict::kProved);
  step.argument[4000].uses.clear();
  expect_refuted(step, "line 4001 of the argument (argument[4000]) does not follow from what it cites");
}

TEST_F(ArgumentTest, MayStateALargeCountInOneLine) {
  constexpr int kSet = 16;
  const GeometryPtr geometry = GeometrySpec("latin").build(20);
  std::vector<DigitSet> marks(geometry->cell_count(), geometry->digits());
  std::fill_n(marks.begin(), kSet, DigitSet::below(kSet));
  marks[0].insert(kSet);
  position = Position::from_marks(geometry, marks);
  Step step{.remove = {{kSet, 0}}, .argument = {{.supposed = {{kSet, 0}}, .then = {{0, kSet}}}}};
  for (Cell cell = 0; cell < kSet; ++cell) {
    step.truths.push_back(position.candidates_of(Truth::of_cell(cell)));
    step.argument[0].truths.push_back(cell);
  }
  expect_refuted(
      step,
      "the lines of the argument do not rule out r1c17=1, and the premises do not rule out r1c17=1");  // so the line
                                                                                                       // itself is
                                                                                                       // proved
}

TEST_F(ArgumentTest, IsUnknownOnceTheTimeIsUp) {
  EXPECT_EQ(checker.check(position, skyscraper(), Deadline::after(0)).verdict, Verdict::kUnknown);
}

}  // namespace
}  // namespace kempe::test
