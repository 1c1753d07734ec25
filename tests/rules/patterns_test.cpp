// Each technique on a grid that is empty but for its pattern, and again with one candidate that spoils it.

#include <gmock/gmock.h>

#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// `spoiler` is one more candidate for the last cell.
void expect_cells(const std::string& rule, const std::string& marks, char spoiler, const std::string& victim) {
  EXPECT_THAT(removed_by(with_cells(marks), rule), HasSubstr(victim)) << rule;
  EXPECT_THAT(removed_by(with_cells(marks + spoiler), rule), Not(HasSubstr(victim))) << rule;
}

// `spoiler` is one more place in the last house.
void expect_places(const std::string& rule, std::vector<std::string> lists, const std::string& spoiler,
                   const std::string& victim) {
  EXPECT_THAT(removed_by(with_places(5, lists), rule), HasSubstr(victim + "=5")) << rule;
  lists.back() += ' ' + spoiler;
  EXPECT_THAT(removed_by(with_places(5, lists), rule), Not(HasSubstr(victim + "=5"))) << rule;
}

TEST(Singles, ComeInTheOrderThatPeopleFindEasiest) {
  const std::vector<Step> steps = proved_steps(position_of(kExample), "singles");
  ASSERT_GE(steps.size(), 2U);
  EXPECT_THAT(steps.front().text, HasSubstr("In block"));
  EXPECT_EQ(steps.back().rule, "naked-single");
  EXPECT_EQ(proved_steps(position_of('.' + kExampleSolution.substr(1)), "singles").front().rule, "full-house");
  EXPECT_TRUE(proved_steps(position_of(kExampleStalled), "singles").empty());
}

TEST(SingleDigit, ChainsKeepToTheirDigit) {
  Random random(2);
  const GeometryPtr geometry = position_of(kExample).shared_geometry();
  int seen = 0;
  for (int i = 0; i < 12; ++i) {
    const Position position = fixpoint(random_puzzle(geometry, random), "singles");
    for (const Step& step : proved_steps(position, "single-digit,x-chain")) {
      ++seen;
      for (const Candidates& truth : step.truths) EXPECT_EQ(truth[0].digit, step.truths[0][0].digit) << step.text;
    }
  }
  EXPECT_GT(seen, 20);
}

TEST(Locked, ActsBetweenAnyTwoHouses) {
  expect_places("claiming", {"r1c1 r1c3"}, "r1c4", "r3c2");
  EXPECT_EQ(removed_by(with_places(5, {"r4c4 r6c6"}, "+diagonals"), "locked"),
            "r4c5=5 r4c6=5 r5c4=5 r5c6=5 r6c4=5 r6c5=5");
  EXPECT_THAT(removed_by(with_places(5, {"r1c1 r5c5"}, "+diagonals"), "locked"), HasSubstr("r1c5=5"));
}

TEST(Subsets, OfEachSize) {
  expect_cells("naked-pair", "r1c1=12 r1c9=12", '3', "r1c5=1");
  expect_cells("locked-pair", "r1c1=12 r1c2=12", '3', "r3c3=2");
  expect_cells("naked-triple", "r1c1=12 r1c5=23 r1c9=13", '4', "r1c2=3");
  expect_cells("naked-quad", "r1c1=12 r1c5=23 r1c6=34 r1c9=14", '5', "r1c2=4");
}

TEST(Subsets, TellTheSmallerOneAndNameItsComplement) {
  const Position position = with_cells("r1c1=12345 r1c2=12345 r1c4=12345 r1c5=12345 r1c7=12345");
  const std::vector<Step> steps = proved_steps(position, "subsets");
  ASSERT_EQ(steps.size(), 1U);
  EXPECT_EQ(steps[0].rule, "hidden-quad");
  EXPECT_EQ(steps[0].truths.size(), 4U);
  EXPECT_THAT(steps[0].text, HasSubstr("naked set of 1, 2, 3, 4 and 5"));
  EXPECT_EQ(removed_by(position, "naked-set"), names_of(position, steps[0].remove));
}

TEST(Fish, OfEachShape) {
  expect_places("x-wing", {"r2c1 r2c7", "r6c1 r6c7"}, "r6c4", "r9c7");
  expect_places("swordfish", {"r1c1 r1c4", "r4c4 r4c7", "r7c1 r7c7"}, "r7c9", "r2c4");
  expect_places("jellyfish", {"r1c1 r1c4", "r4c4 r4c7", "r7c7 r7c2", "r2c2 r2c1 r2c7"}, "r2c9", "r9c4");
  expect_places("finned-x-wing", {"r2c1 r2c7", "r6c1 r6c7 r6c8"}, "r6c4", "r4c7");
  expect_places("sashimi-x-wing", {"r2c1 r2c7", "r6c1 r6c8 r6c9"}, "r6c4", "r4c7");
  expect_places("franken-swordfish", {"r4c1 r4c2 r4c7", "r7c1 r7c2 r7c7", "r1c1 r2c2 r3c1"}, "r2c3", "r9c7");
  expect_places("finned-mutant-x-wing", {"r1c2 r1c3 r1c9", "r2c1 r3c1 r9c1"}, "r5c1", "r9c9");
}

TEST(Fish, UseDiagonals) {
  const Position position = with_places(5, {"r2c2 r7c7", "r5c2 r5c7"}, "+diagonals");
  EXPECT_THAT(removed_by(position, "mutant-x-wing"), HasSubstr("r9c2=5"));
}

// Row 1 and block 1 lie within columns 1 and 4, but r1c1 could serve both.
TEST(Fish, CountAPlaceInTwoBaseHousesAsAFin) {
  const Position position = with_places(5, {"r1c1 r1c4"});
  Position overlapping = position;
  for (const Candidate place : candidates_of(position, "r2c2=5 r2c3=5 r3c2=5 r3c3=5")) overlapping.remove(place);
  EXPECT_THAT(removed_by(overlapping, "fish"), Not(HasSubstr("r9c4=5")));
}

TEST(SingleDigit, Patterns) {
  expect_places("skyscraper", {"r1c1 r1c7", "r5c1 r5c8"}, "r5c5", "r2c8");
  expect_places("two-string-kite", {"r1c2 r1c7", "r2c1 r8c1"}, "r5c1", "r8c7");
  expect_places("turbot-fish", {"r1c5 r8c5", "r1c2 r3c1"}, "r2c3", "r8c1");
  expect_places("empty-rectangle", {"r1c5 r8c5", "r1c1 r1c2 r1c3 r2c1 r3c1"}, "r2c2", "r8c1");
  for (const char* rule : {"x-chain", "nishio", "2sat", "template-delete"}) {
    expect_places(rule, {"r1c1 r1c4", "r4c4 r4c7", "r7c7 r7c2"}, "r7c5", "r8c1");
  }
  expect_places("colour-trap", {"r1c1 r1c5", "r1c5 r8c5", "r8c5 r8c2"}, "r8c9", "r7c1");
  expect_places("multi-colour-1", {"r1c1 r1c7", "r5c1 r5c8"}, "r5c5", "r2c8");
}

TEST(Wings, OfEachKind) {
  expect_cells("xy-wing", "r1c1=12 r1c5=13 r5c1=23", '4', "r5c5=3");
  expect_cells("xyz-wing", "r1c1=123 r1c5=13 r2c2=23", '4', "r1c3=3");
  expect_cells("wxyz-wing", "r1c1=1234 r1c5=14 r1c8=24 r2c2=34", '5', "r1c3=4");
  Position w = with_places(1, {"r9c1 r9c5"});
  const Position cells = with_cells("r1c1=12 r5c5=12");
  EXPECT_EQ(removed_by(cells, "w-wing"), "");
  for (const Candidate gone : cells.deleted()) w.remove(gone);
  EXPECT_EQ(removed_by(w, "w-wing"), "r1c5=2 r5c1=2");
}

TEST(Chains, OfCells) {
  expect_cells("remote-pair", "r1c1=12 r1c5=12 r5c5=12 r5c9=12", '3', "r1c9=2");
  for (const char* rule : {"xy-chain", "aic", "2sat", "forcing-net"})
    expect_cells(rule, "r1c1=12 r1c5=23 r5c5=34 r5c9=14", '5', "r1c9=1");
  expect_cells("loop", "r1c1=12 r1c5=23 r5c5=34 r5c1=14", '5', "r9c5=3");
}

TEST(Chains, AreToldInWordsAndInEureka) {
  const std::vector<Step> steps = proved_steps(with_cells("r1c1=12 r1c5=13 r5c1=23"), "2sat");
  ASSERT_EQ(steps.size(), 1U);
  EXPECT_EQ(steps[0].eureka, "(3=1)r1c5 - (1=2)r1c1 - (2=3)r5c1 => r5c5<>3");
  EXPECT_THAT(steps[0].text, HasSubstr("If r1c5 is not 3, then r1c5 is 1"));
  EXPECT_EQ(steps[0].truths.size(), 3U);
}

TEST(AlmostLockedSets, OfEachKind) {
  expect_cells("als-xz", "r1c1=12 r1c2=23 r5c1=14 r5c5=34", '5', "r5c2=3");
  expect_cells("als-xy-wing", "r1c1=12 r1c5=14 r1c6=34 r5c1=23", '5', "r5c6=3");
  expect_cells("sue-de-coq", "r1c1=1234 r1c2=1234 r1c9=12 r3c3=34", '5', "r1c5=1");
  expect_cells("aligned-pair-exclusion", "r1c1=12 r1c9=134 r1c4=13 r1c5=14", '5', "r1c1=1");
  for (const char* rule : {"death-blossom", "cell-forcing-chain", "forcing-net-verity"}) {
    expect_cells(rule, "r1c1=123 r1c5=14 r1c6=24 r2c2=34", '5', "r2c4=4");
  }
}

TEST(CoveredSets, OfSixteenCells) {
  expect_cells("multi-sector-locked-set",
               "r1c1=1256 r1c4=1257 r1c7=1267 r1c8=1258 r2c1=3456 r2c4=3457 r2c7=3467 r2c8=3458 "
               "r4c1=1356 r4c4=1357 r4c7=1367 r4c8=1358 r7c1=2456 r7c4=2457 r7c7=2467 r7c8=2458",
               '9', "r9c1=6");
}

TEST(ImpossiblePatterns, OddLoop) {
  expect_cells("odd-bivalue-loop", "r1c2=123 r1c5=12 r5c5=12 r5c1=12 r2c1=12", '4', "r1c2=1");
}

TEST(ImpossiblePatterns, Tridagon) {
  const Position loki =
      position_of("57....9..........8.1.........168..42...1.28.9..2.9416.....26....6.9.82.4...41.6..");
  const std::vector<Step> steps = proved_steps(loki, "tridagon");
  ASSERT_EQ(steps.size(), 1U);
  EXPECT_EQ(names_of(loki, steps[0].place), "r8c8=1");
  EXPECT_EQ(steps[0].truths.size(), 12U);
  // With all four diagonals parallel, three digits do fit.
  EXPECT_EQ(removed_by(with_cells("r1c1=123 r2c2=123 r3c3=123 r1c4=123 r2c5=123 r3c6=123 r4c1=123 r5c2=123 r6c3=123 "
                                  "r4c4=123 r5c5=123 r6c6=1234"),
                       "tridagon"),
            "");
}

}  // namespace
}  // namespace kempe::test
