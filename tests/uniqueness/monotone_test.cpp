// Uniqueness is a fact about the puzzle, not about the position. A solver that forgets which digits are givens, or
// which marks the puzzle started with, loses steps as it makes progress, or makes wrong ones.

#include <algorithm>
#include <map>

#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/search/count.hpp"
#include "kempe/solver/solver.hpp"
#include "support/puzzles.hpp"

namespace kempe {
namespace {

using testing::HasSubstr;

Filling solution_of(const Position& position) { return count_by_search(position, 1).examples.at(0); }

std::vector<Step> unchecked_steps(const Position& position, const std::string& rules) {
  std::vector<Step> steps;
  for (CheckedStep& each : Solver({.rules = select_rules(rules), .check = false}).list_steps(position).steps) {
    steps.push_back(std::move(each.step));
  }
  return steps;
}

// Whether the steps open now remove the victim, or leave a peer with nothing but its digit.
bool is_removed(Position position, const std::string& rules, Candidate victim) {
  for (const Step& step : unchecked_steps(position, rules)) position.apply(step);
  const auto takes_digit = [&](Cell peer) { return position.candidates(peer) == DigitSet::of({victim.digit}); };
  return !position.has(victim) || std::ranges::any_of(position.geometry().peers(victim.cell), takes_digit);
}

std::vector<Position> stalled_positions(int count) {
  Random random(1);
  const GeometryPtr geometry = GeometrySpec().build(9);
  std::vector<Position> positions;
  while (std::ssize(positions) < count) {
    const Position end = test::fixpoint(test::random_puzzle(geometry, random), "basics");
    if (!end.is_complete()) positions.push_back(end);
  }
  return positions;
}

// Each way to make sound progress in one cell of the entry that leaves the entry possible.
std::vector<Position> progress_within(const Position& position, const Candidates& entry) {
  const Filling solution = solution_of(position);
  std::vector<Position> later;
  for (const auto [cell, digit] : entry) {
    if (position.is_filled(cell)) continue;
    if (solution[cell] == digit) later.emplace_back(position).place({cell, digit});
    for (const Digit other : position.candidates(cell).without(digit).without(solution[cell])) {
      later.emplace_back(position).remove({cell, other});
    }
  }
  return later;
}

// Returns the number of later positions that were tried.
int expect_to_survive(const std::string& rules, const std::string& later_rules, int positions) {
  int tried = 0;
  for (const Position& position : stalled_positions(positions)) {
    for (const Step& step : unchecked_steps(position, rules)) {
      if (step.closed.empty()) continue;
      for (const Position& later : progress_within(position, step.closed.front())) {
        if (!later.has(step.remove.front())) continue;
        ++tried;
        EXPECT_TRUE(is_removed(later, later_rules, step.remove.front())) << position_line(later) << '\n' << step.text;
      }
    }
  }
  return tried;
}

TEST(SlowMonotone, TheCompleteRuleSurvivesProgressInItsOwnCells) {
  EXPECT_GT(expect_to_survive("two-digit-unique", "two-digit-unique", 10), 50);
}

TEST(SlowMonotone, RectanglesSurviveProgressAsClosedSystems) {
  EXPECT_GT(expect_to_survive("unique-rectangle-1,unique-rectangle-2,unique-rectangle-4,hidden-rectangle",
                              "closed-system,closed-chain", 40),
            50);
}

TEST(SlowMonotone, TheCompleteRuleReachesOneEndInAnyOrder) {
  const std::string rules = "basics,two-digit-unique";
  // In the first puzzle one uniqueness step destroys a cheaper one. In the others the rules make progress but stall.
  std::vector<Position> puzzles = {
      test::position_of("9.8...4...6...3...4...7...3...1.2.3...5...1...4.3.9...6...9...1...7...8...2...3.4")};
  std::ranges::copy_if(stalled_positions(60), std::back_inserter(puzzles), [&](const Position& position) {
    const Position end = test::fixpoint(position, rules);
    return !end.is_complete() && end != test::fixpoint(position, "basics,two-digit");
  });
  ASSERT_GT(puzzles.size(), 2);
  Random random(1);
  for (const Position& puzzle : puzzles) {
    for (int order = 0; order < 3; ++order) {
      Position position = test::fixpoint(puzzle, "singles");
      for (std::vector<Step> steps; !(steps = unchecked_steps(position, rules)).empty();) {
        position.apply(steps[random.below(static_cast<int>(steps.size()))]);
      }
      EXPECT_EQ(position_line(position), position_line(test::fixpoint(puzzle, rules)));
    }
  }
}

TEST(Monotone, NoRuleSwapsWhatOnlyLooksClosed) {
  const Position lines = test::position_of(
      ":0000:x:.+9.5+17...51.9+4.+7.....38.+59124+5+7+6+1+839.....+9.+5.96...+5.1773..54.......+93.75.+5.2+78...:411 "
      "611 "
      "413 417 353 853 173 873 883 687::");
  EXPECT_THAT(test::removed_by(lines, "uniqueness"), testing::Not(HasSubstr("r1c7=3")));
  const Position avoidable =
      test::position_of("1549..........41...6.75...9.1...8...69...7.4...5....37.8.....1.....3..68......5..");
  EXPECT_TRUE(test::fixpoint(avoidable, "singles,uniqueness").has(test::candidates_of(avoidable, "r7c4=6").front()));
}

// Once a candidate of the other filling is missing from the start, there is no second solution to fear.
TEST(SlowMonotone, StartingMarksBreakASystemAndProgressDoesNot) {
  int broken = 0;
  for (const Position& position : stalled_positions(40)) {
    const Filling solution = solution_of(position);
    for (const Step& step : unchecked_steps(position, "unique-rectangle-1")) {
      if (step.remove.size() < 2) continue;
      Position later = position;
      later.remove(step.remove.front());
      EXPECT_TRUE(is_removed(later, "unique-rectangle-1", step.remove.back())) << position_line(later);
      later.adopt_progress_as_marks();
      EXPECT_FALSE(is_removed(later, "unique-rectangle-1", step.remove.back())) << position_line(later);
      ++broken;
    }
  }
  EXPECT_GT(broken, 0);
}

// A pencil-mark puzzle: the candidates of the position, and random others for as long as it keeps one solution.
Position as_marks(const Position& position, Random& random) {
  const Geometry& geometry = position.geometry();
  std::vector<DigitSet> marks(geometry.cell_count());
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) marks[cell] = position.candidates(cell);
  for (int tries = 0; tries < 4 * geometry.cell_count(); ++tries) {
    DigitSet& own = marks[random.below(geometry.cell_count())];
    const DigitSet before = own;
    own.insert(random.below(geometry.size()));
    if (count_by_search(Position::from_marks(position.shared_geometry(), marks), 2).count > 1) own = before;
  }
  return Position::from_marks(position.shared_geometry(), marks);
}

TEST(SlowMonotone, EveryStepInAPencilMarkPuzzleIsProvedAndTrue) {
  Random random(1);
  std::map<std::string, int> closed;
  for (const Position& position : stalled_positions(25)) {
    const Position puzzle = as_marks(position, random);
    const Filling solution = solution_of(puzzle);
    for (const Step& step : test::proved_steps(test::fixpoint(puzzle, "basics"), "uniqueness")) {
      closed[step.rule] += step.closed.empty() ? 0 : 1;
      for (const auto [cell, digit] : step.remove) EXPECT_NE(solution[cell], digit) << step.text;
    }
  }
  for (const char* rule : {"closed-system", "two-digit-unique", "closed-system-k"}) EXPECT_GT(closed[rule], 0) << rule;
}

}  // namespace
}  // namespace kempe
