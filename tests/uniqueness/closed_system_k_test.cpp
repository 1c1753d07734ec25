#include <algorithm>

#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/solver/solver.hpp"
#include "support/puzzles.hpp"

namespace kempe {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kRule = "closed-system-k";
// Where the basic rules stall, rows 1 to 3 hold 12, 15 and 25 in columns 1 and 7, and only r3c7 holds more.
const std::string kOneEscape = ".9..6..78.3...7.......41....214.....9......3..4..2...1...5..7.4..51..9....26....5";

Position stalled(const std::string& puzzle) { return test::fixpoint(test::position_of(puzzle), "basics"); }

Step step_removing(const Position& position, const std::string& name) {
  const Candidate victim = test::candidates_of(position, name).front();
  for (const Step& step : test::proved_steps(position, kRule)) {
    if (std::ranges::count(step.remove, victim) > 0) return step;
  }
  return {};
}

TEST(ClosedSystemK, ClearsTheOneCellThatCanEscape) {
  const Position position = stalled(kOneEscape);
  const Step step = step_removing(position, "r3c7=2");
  EXPECT_EQ(test::names_of(position, step.remove), "r3c7=2 r3c7=5");
  EXPECT_EQ(step.truths.size(), 5);
  EXPECT_EQ(step.closed.size(), 2);
  EXPECT_THAT(step.text, HasSubstr("a closed system of 1, 2 and 5 in r1c1, r1c7, r2c1, r2c7, r3c1 and r3c7"));
}

TEST(ClosedSystemK, RemovesWhatSeesEveryEscape) {
  const Position position =
      stalled("..85....9.5..68...4.7............1..7.4.9.....13.4...7......3...4.95..62.9..32.74");
  const Step step = step_removing(position, "r2c8=1");
  EXPECT_EQ(step.truths.size(), 6);
  EXPECT_THAT(step.text, HasSubstr("a closed system of 2, 5 and 9 in r2c1, r2c3, r4c1, r4c3, r7c1 and r7c3"));
}

TEST(ClosedSystemK, AGivenBreaksTheSystemAndAPlacedDigitDoesNot) {
  Position placed = stalled(kOneEscape);
  const Candidate corner = test::candidates_of(placed, "r2c1=5").front();
  placed.place(corner);
  EXPECT_THAT(step_removing(placed, "r3c7=5").text, HasSubstr("r2c1=5 is placed, not given"));

  Filling givens = placed.givens();
  givens[corner.cell] = corner.digit;
  Position given(placed.shared_geometry(), givens);
  for (Cell cell = 0; cell < std::ssize(givens); ++cell) {
    if (placed.is_filled(cell)) given.place({cell, placed.filling()[cell]});
  }
  for (const Candidate gone : placed.deleted()) given.remove(gone);
  EXPECT_THAT(test::removed_by(given, kRule), Not(HasSubstr("r3c7=5")));
}

TEST(ClosedSystemK, TheOtherFillingMustLieWithinTheStartingMarks) {
  Position position = stalled(kOneEscape);
  position.remove(test::candidates_of(position, "r3c7=5").front());
  EXPECT_THAT(test::removed_by(position, kRule), HasSubstr("r3c7=2"));
  position.adopt_progress_as_marks();
  EXPECT_THAT(test::removed_by(position, kRule), Not(HasSubstr("r3c7=2")));
}

TEST(ClosedSystemK, GoesBeyondTwelveCellsOnlyWhenUnbounded) {
  const Position position =
      stalled("..531....1..48...73.9.....8..37..6......5.7.4...6..1...7....4......6....8.2....9.");
  const auto largest = [](const Outcome& outcome) {
    std::size_t cells = 0;
    for (const auto& [step, check] : outcome.steps) {
      EXPECT_EQ(check.verdict, Verdict::kProved) << step.text;
      cells = std::max(cells, step.closed.front().size());
    }
    return cells;
  };
  const Outcome bounded = Solver({select_rules(kRule)}).list_steps(position);
  EXPECT_LE(largest(bounded), 12);
  EXPECT_TRUE(bounded.cut_short.contains(kRule));
  const Outcome unbounded = Solver({.rules = select_rules(kRule), .unbounded = true}).list_steps(position);
  EXPECT_GT(largest(unbounded), 12);
  EXPECT_TRUE(unbounded.cut_short.empty());
}

TEST(ClosedSystemK, IsSilentWithSeveralSolutions) {
  EXPECT_EQ(test::removed_by(stalled(test::kFourSolutions), kRule), "");
}

void expect_nothing_to_spare(Checker& checker, const Position& position, const Step& step) {
  for (const auto premises : {&Step::truths, &Step::closed}) {
    for (const Candidates& premise : step.*premises) {
      Step less = step;
      std::erase(less.*premises, premise);
      EXPECT_EQ(checker.check(position, less).verdict, Verdict::kRefuted) << position_line(position) << '\n'
                                                                          << step.text;
    }
  }
}

TEST(SlowClosedSystemK, EachStepHasThreeDigitsAndCitesOnlyWhatItNeeds) {
  Checker checker;
  for (const auto& [spec, size, puzzles] :
       {std::tuple{"classic", 9, 30}, {"classic+diagonals", 9, 20}, {"latin", 7, 40}, {"2x4+disjoint", 8, 20}}) {
    Random random(1);
    int steps = 0;
    for (int i = 0; i < puzzles; ++i) {
      const Position position = test::fixpoint(test::random_puzzle(GeometrySpec(spec).build(size), random), "singles");
      for (const Step& step : test::proved_steps(position, kRule)) {
        DigitSet digits;
        for (const Candidate own : step.closed.at(0)) digits.insert(own.digit);
        EXPECT_GE(digits.size(), 3) << step.text;
        if (++steps <= 8) expect_nothing_to_spare(checker, position, step);
      }
    }
    EXPECT_GT(steps, 0) << spec;
  }
}

}  // namespace
}  // namespace kempe
