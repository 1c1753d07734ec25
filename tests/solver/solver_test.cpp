#include "kempe/solver/solver.hpp"

#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/solver/engine.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> names_in(const std::string& list) {
  std::vector<std::string> names;
  for (const Rule* rule : select_rules(list).rules) names.push_back(rule->name);
  return names;
}

Outcome solved(const Position& position, const std::string& rules = "all") {
  Outcome outcome = Solver({select_rules(rules)}).solve(position);
  for (const auto& [step, check] : outcome.steps) {
    EXPECT_EQ(check.verdict, step.rule == kSearchRule ? Verdict::kSearched : Verdict::kProved) << step.text;
  }
  return outcome;
}

TEST(Registry, SelectsRulesAndGroupsFromLeftToRight) {
  EXPECT_THAT(names_in("nishio, Singles,-full-house"), ElementsAre("hidden-single", "naked-single", "nishio"));
  EXPECT_EQ(names_in("-nishio").size(), registry().size() - 1);
  EXPECT_EQ(names_in("singles,locked,subsets,constraints"), names_in("basics"));
  EXPECT_TRUE(select_rules("basics").search);
  EXPECT_FALSE(select_rules("basics,-search").search);
  EXPECT_THAT([] { return select_rules("basics,nisho"); },
              testing::ThrowsMessage<InputError>(HasSubstr("perhaps nishio")));
}

TEST(Registry, GivesEachNameOneMeaning) {
  for (const Rule& rule : registry()) EXPECT_THAT(names_in(rule.name), ElementsAre(rule.name));
}

TEST(Solver, SearchesOnlyAsTheLastResort) {
  const Outcome outcome = solved(position_of(kExample), "basics");
  EXPECT_EQ(cells_line(outcome.end.filling()), kExampleSolution);
  const auto first =
      std::ranges::find(outcome.steps, kSearchRule, [](const CheckedStep& each) { return each.step.rule; });
  ASSERT_NE(first, outcome.steps.end());
  EXPECT_TRUE(first->step.truths.empty());
  EXPECT_EQ(position_of(kExampleStalled).candidates(first->step.place.at(0).cell).size(), 2);

  const Outcome stuck = solved(position_of(kExample), "basics,-search");
  EXPECT_EQ(stuck.status, Status::kStuck);
  EXPECT_EQ(cells_line(stuck.end.filling()), kExampleStalled);
}

TEST(Solver, StopsAtAnUnsoundRule) {
  const Rule guess{.name = "guess",
                   .find = Finder([](const auto& grid, StepSink& sink) {
                     const Cell cell = grid.open().front();
                     sink.add({.place = {{cell, grid.candidates(cell).back()}}, .truths = {Truth::of_cell(cell)}});
                   })};
  const Outcome outcome = Solver({RuleSet{{&guess}}}).solve(position_of(kExample));
  ASSERT_EQ(outcome.steps.size(), 1U);
  EXPECT_EQ(outcome.steps[0].check.verdict, Verdict::kRefuted);  // although 7 is right
  EXPECT_EQ(outcome.status, Status::kStuck);
  EXPECT_TRUE(outcome.end == outcome.start);
}

TEST(Solver, SaysWhenABoundCutARuleShortAndLiftsItOnRequest) {
  Rule costly = *select_rules("2sat").rules.front();
  costly.effort = 1;
  const Position position = position_of(kExampleStalled);
  EXPECT_THAT(Solver({RuleSet{{&costly}}}).list_steps(position).cut_short, ElementsAre("2sat"));
  const Outcome lifted = Solver({.rules = {{&costly}}, .unbounded = true}).list_steps(position);
  EXPECT_TRUE(lifted.cut_short.empty());
  EXPECT_FALSE(lifted.steps.empty());
}

TEST(Solver, TimesOut) {
  EXPECT_EQ(Solver().solve(position_of(kExample), Deadline::after(0)).status, Status::kTimeout);
}

TEST(Solver, SplitsInputIntoPuzzleAndProgress) {
  EXPECT_FALSE(split_puzzle(position_of(":::3+7" + kExample.substr(2) + ":599")).has_marks());
  const Position marks = split_puzzle(position_of(":::+" + kFourSolutions + ":114"));
  EXPECT_TRUE(marks.has_marks());
  EXPECT_EQ(marks.starting_marks(0).size(), 1);
  EXPECT_FALSE(marks.starting_marks(3).contains(0));
}

TEST(SlowSolver, SolvesLargeGrids) {
  Random random(1);
  for (const int size : {16, 25, 35}) {
    const GeometryPtr geometry = GeometrySpec().build(size);
    const BlockShape block = geometry->blocks();
    Filling givens(geometry->cell_count());
    for (Cell cell = 0; cell < geometry->cell_count(); ++cell) {
      const int row = geometry->row_of(cell);
      givens[cell] = (row % block.rows * block.columns + row / block.rows + geometry->column_of(cell)) % size;
    }
    const Filling solution = givens;
    const std::vector<Cell> order = shuffled(random, geometry->cell_count());
    for (std::size_t i = 0; i < order.size() * (size == 16 ? 60 : 45) / 100; ++i) {
      givens[order[i]] = kBlank;
      if (count_solutions(Position(geometry, givens), 2).count > 1) givens[order[i]] = solution[order[i]];
    }
    EXPECT_EQ(solved(Position(geometry, givens)).end.filling(), solution);
  }
}

TEST(SlowHardCase, AGroupedLinkWithExtraHouses) {
  const Position position = position_of(
      ".......1.....2...3.........4....3.......5...6....1.........78......6........32...", "classic+diagonals+windoku");
  EXPECT_EQ(cells_line(solved(position).end.filling())[5], '4');
}

TEST(HardCase, AnAvoidableRectangleThatCannotBeSwapped) {
  const Position position =
      position_of("1549..........41...6.75...9.1...8...69...7.4...5....37.8.....1.....3..68......5..");
  for (const char* rules : {"all", "singles,uniqueness", "basics,avoidable-rectangle-1,avoidable-rectangle-2"}) {
    EXPECT_EQ(cells_line(solved(position, rules).end.filling())[57], '6');
  }
}

TEST(SlowHardCase, APatternOverTwoLinesIsNotClosed) {
  const Position position = position_of(
      ":0000:x:.+9.5+17...51.9+4.+7.....38.+59124+5+7+6+1+839.....+9.+5.96...+5.1773..54.......+93.75.+5.2+78...:411 "
      "611 "
      "413 417 353 853 173 873 883 687::");
  EXPECT_THAT(removed_by(position, "all"), testing::AllOf(HasSubstr("="), testing::Not(HasSubstr("r1c7=3"))));
}

TEST(HardCase, OneMistypedGiven) {
  EXPECT_EQ(count_solutions(position_of(kFourSolutions), 10).count, 4);
  const Outcome outcome = solved(position_of(kFourSolutions));
  EXPECT_EQ(outcome.status, Status::kMultiple);
  ASSERT_EQ(outcome.examples.size(), 2U);
  EXPECT_NE(outcome.examples[0], outcome.examples[1]);
  EXPECT_EQ(count_solutions(outcome.end, 10).count, 4);
  for (const auto& [step, check] : outcome.steps) EXPECT_TRUE(step.closed.empty() && step.rule != kSearchRule);
}

TEST(HardCase, ANearlyEmptyGridHoweverItIsTurned) {
  std::string cells = "..1......2..........3......4.......5..5...6..6......4...71.3...8..........9.2....";
  Random random(1);
  for (int turn = 0; turn < 16; ++turn) {
    std::ranges::reverse(cells);
    const Position position = relabelled(position_of(cells), shuffled(random, 9), turn % 4 < 2);
    EXPECT_EQ(count_solutions(position, 2, Engine::kNative).count, 2);
  }
  EXPECT_EQ(solved(position_of(cells)).status, Status::kMultiple);
}

TEST(HardCase, TwoEqualGivens) {
  const Outcome outcome = solved(position_of("11" + std::string(79, '.')));
  EXPECT_EQ(outcome.status, Status::kNone);
  EXPECT_THAT(outcome.reason, HasSubstr("r1c1 and r1c2"));
}

TEST(HardCase, NoGivens) {
  const Outcome outcome = solved(position_of(std::string(81, '.')));
  EXPECT_EQ(outcome.status, Status::kMultiple);
  EXPECT_TRUE(outcome.steps.empty());
}

TEST(HardCase, ManyCellsWithTooFewDigitsInALargeGrid) {
  const GeometryPtr geometry = GeometrySpec().build(25);
  std::vector<DigitSet> marks(625, geometry->digits());
  std::fill_n(marks.begin(), 15, DigitSet::below(14));
  const Position position = Position::from_marks(geometry, marks);
  EXPECT_THAT(solved(position).reason, HasSubstr("the 15 cells"));
  EXPECT_EQ(count_solutions(position, 2, Engine::kZ3).count, 0);
}

TEST(Solver, SaysThatTimeRanOutAmongSeveralSolutions) {
  for (const auto work : {&Solver::solve, &Solver::list_steps}) {
    const Deadline deadline;
    int looks = 0;
    Solver solver({.watch = [&](const Rule&, const Position&) {
      if (++looks == 2) deadline.cancel();
    }});
    const Outcome outcome = (solver.*work)(position_of(kFourSolutions), deadline);
    EXPECT_EQ(outcome.status, Status::kTimeout);
    EXPECT_EQ(outcome.examples.size(), 2U);
  }
}

}  // namespace
}  // namespace kempe::test
