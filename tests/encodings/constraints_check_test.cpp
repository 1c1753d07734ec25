// The checker on puzzles with constraints.

#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/encodings/check/checker.hpp"
#include "kempe/encodings/check/z3_count.hpp"
#include "support/variants.hpp"

namespace kempe::test {
namespace {

using testing::HasSubstr;

class ConstraintCheck : public testing::Test {
 protected:
  void open(const std::string& spec, std::string_view cells = {}, int size = 9) {
    const GeometryPtr geometry = GeometrySpec(spec).build(size);
    Filling givens(geometry->cell_count(), kBlank);
    for (std::size_t i = 0; i < cells.size(); ++i) givens[i] = cells[i] == '.' ? kBlank : cells[i] - '1';
    position.emplace(geometry, givens);
  }
  Candidates named(std::string_view names) const {
    Candidates list;
    for (const std::string_view name : tokens(names, " ")) list.push_back(parse_candidate(position->geometry(), name));
    return list;
  }
  Candidates truth_of(std::string_view cell) const {
    return position->candidates_of(Truth::of_cell(parse_cell(position->geometry(), cell)));
  }
  Check check(const Step& step) { return checker.check(*position, step); }
  Verdict verdict(const Step& step) { return check(step).verdict; }
  // That the entry's first candidate is false, given the others.
  Check check_entry(std::string_view entry, std::string_view unless = {}) {
    const Candidates all = named(entry);
    Step step{.remove = {all.front()}, .closed = {all}, .unless = {named(unless)}};
    return check(step);
  }

  std::optional<Position> position;
  Checker checker;
};

TEST_F(ConstraintCheck, AStepNeedsEachConstraintThatItRestsOn) {
  open("classic+cage:r1c1,r1c2:sum=3+thermo:r5c5,r5c6");
  EXPECT_EQ(verdict({.remove = named("r1c1=3 r1c2=9 r1c5=1"), .constraints = {0}}), Verdict::kProved);
  EXPECT_EQ(verdict({.remove = named("r1c1=3 r5c6=1"), .constraints = {0, 1}}), Verdict::kProved);
  EXPECT_EQ(verdict({.remove = named("r1c1=3 r5c6=1"), .constraints = {0}}), Verdict::kRefuted);
  EXPECT_EQ(verdict({.remove = named("r1c1=3"), .truths = {truth_of("r1c1"), truth_of("r1c2")}}), Verdict::kRefuted);
  const Check wrong = check({.remove = named("r1c1=2"), .constraints = {0}});
  EXPECT_EQ(wrong.counter_model, named("r1c1=2 r1c2=1"));
  EXPECT_THAT(check({.remove = named("r1c1=3"), .constraints = {2}}).reason, HasSubstr("constraints[2]"));
}

TEST_F(ConstraintCheck, ACitedConstraintSaysNothingOfThePresentCandidates) {
  open("classic+sum:r1c1,r5c5:sum=10", ".1");
  EXPECT_EQ(verdict({.remove = named("r5c5=9"), .constraints = {0}}), Verdict::kRefuted);
  EXPECT_EQ(verdict({.remove = named("r5c5=9"), .truths = {truth_of("r1c1")}, .constraints = {0}}), Verdict::kProved);
}

TEST_F(ConstraintCheck, ALineSeesOnlyTheConstraintsThatItCites) {
  open("classic+thermo:r5c5,r5c6+cage:r1c1,r1c2:sum=3");
  Step step{.remove = named("r1c1=3"), .argument = {{.then = named("r1c1=1 r1c1=2")}}, .constraints = {1, 0}};
  for (const auto& [cited, expected] :
       {std::pair(0, Verdict::kProved), {1, Verdict::kRefuted}, {2, Verdict::kRefuted}}) {
    step.argument[0].constraints = {cited};
    EXPECT_EQ(verdict(step), expected) << cited;
  }
}

TEST_F(ConstraintCheck, ProvesTheRuleOf45FromTheTruthsOfCellsOrOfDigits) {
  open("classic+cage:r1c1,r1c2,r1c3,r1c4:sum=20+cage:r1c5,r1c6,r1c7,r1c8:sum=18");
  Step step{.place = named("r1c9=7"), .constraints = {0, 1}};
  EXPECT_EQ(verdict(step), Verdict::kRefuted);
  step.truths = {truth_of("r1c9")};
  EXPECT_EQ(verdict(step), Verdict::kProved);
  step.truths.clear();
  const House row = position->geometry().houses_of(0)[1];
  for (Digit digit = 0; digit < 9; ++digit) step.truths.push_back(position->candidates_of(Truth::of_house(row, digit)));
  EXPECT_EQ(verdict(step), Verdict::kProved);
  step.place = named("r1c9=6");
  EXPECT_EQ(verdict(step), Verdict::kRefuted);
}

TEST_F(ConstraintCheck, CellsThatDifferConflictForFreeAndGiveNoTruth) {
  open("classic+anti-knight+differ:r1c1,r9c9", "1");
  EXPECT_EQ(verdict({.remove = named("r9c9=1 r2c3=1"), .truths = {truth_of("r1c1")}}), Verdict::kProved);
  EXPECT_EQ(verdict({.remove = named("r9c8=1"), .truths = {truth_of("r1c1")}}), Verdict::kRefuted);
  open("classic+differ:r1c1,r9c9");
  EXPECT_EQ(verdict({.remove = named("r1c9=1"), .truths = {named("r1c1=1 r9c9=1")}}), Verdict::kRefuted);
}

// r1c1, r1c3, r2c1 and r2c3 are 1, 3, 3 and 1, or the other way round.
constexpr std::string_view kOpenRectangle = ".2.4.4.221434321";
constexpr std::string_view kRectangleEntry = "r1c1=1 r1c3=3 r2c1=3 r2c3=1";

TEST_F(ConstraintCheck, RefutesAClosedEntryThatAConstraintBreaks) {
  for (const auto& [constraint, words] : {std::pair("cage:r1c1,r1c2:sum=3", "break the 3 cage at r1c1"),
                                          {"thermo:r1c1,r1c2", "break the thermo from r1c1 to r1c2"},
                                          {"odd:r4c4+table:r1c1,r2c1:fillings=1,3", "break the table at r1c1"}}) {
    open(std::string("classic+") + constraint, kOpenRectangle, 4);
    EXPECT_THAT(check_entry(kRectangleEntry).reason, HasSubstr(words));
  }
}

// The houses allow millions of other fillings.
TEST_F(ConstraintCheck, RefutesAWholeKillerAsAClosedEntry) {
  constexpr std::string_view kSolution = "123456456123231564564231312645645312";
  std::string spec = "classic";
  std::string entry;
  for (int cell = 0; cell < 36; ++cell) {
    spec += fmt::format("+cage:r{}c{}:sum={}", cell / 6 + 1, cell % 6 + 1, kSolution[cell]);
    entry += fmt::format("r{}c{}={} ", cell / 6 + 1, cell % 6 + 1, kSolution[cell]);
  }
  open(spec, {}, 6);
  EXPECT_THAT(check_entry(entry).reason, HasSubstr("no other filling is safe"));
}

TEST_F(ConstraintCheck, RefutesAClosedEntryThatAKnightsMoveBreaks) {
  open("classic+anti-knight");
  EXPECT_THAT(check_entry("r1c1=1 r1c4=2 r2c1=2 r2c4=1").reason, HasSubstr("which `unless` does not list"));
}

TEST_F(ConstraintCheck, TwoKillersDoNotShareACountOfSolutions) {
  // The entry is closed in both, and the first has one solution only because the entry cannot hold.
  const std::string_view swapped = "r1c1=3 r1c3=1 r2c1=1 r2c3=3";
  open("classic+cage:r1c1,r1c2:sum=3", kOpenRectangle, 4);
  const Position one = *position;
  EXPECT_THAT(check_entry(swapped).reason, HasSubstr("the premises do not rule out"));
  open("classic+cage:r1c1,r1c3:sum=4", kOpenRectangle, 4);
  EXPECT_FALSE(one.has_same_puzzle(*position));
  EXPECT_THAT(check_entry(swapped).reason, HasSubstr("this one has several"));
}

TEST_F(ConstraintCheck, AKempeChainListsTheNeighboursThatCouldJoinIt) {
  // v1 is 2 or 3 beside the given v2, and v3, which is 3 beside the givens v2 and v4, makes it 2.
  open("graph:3:4:1-2,1-3,2-3,3-4", ".1.2", 3);
  EXPECT_THAT(check_entry("v1=2").reason, HasSubstr("is not closed"));
  Step step{.place = named("v3=3"), .closed = {named("v1=2")}, .unless = {named("v3=3")}};
  step.argument = {{.supposed = named("v1=2"), .then = named("v3=3"), .closed = {0}},
                   {.then = named("v3=3"), .truths = {0}}};
  step.truths = {truth_of("v3")};
  EXPECT_EQ(verdict(step), Verdict::kProved);
  EXPECT_THAT(check_entry("v1=2", "v3=3").reason, HasSubstr("do not rule out v1=2"));
}

TEST(ConstraintCount, Z3AgreesWithBruteForceOnEachKind) {
  for (const std::string_view kind : variant_kinds()) {
    const Position puzzle = variant_puzzle(kind, 1, 8);
    EXPECT_EQ(count_with_z3(puzzle, 100).count, std::ssize(variant_solutions(puzzle))) << puzzle.geometry().name();
  }
}

}  // namespace
}  // namespace kempe::test
