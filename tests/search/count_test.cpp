#include "kempe/search/count.hpp"

#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/encodings/check/z3_count.hpp"
#include "kempe/encodings/contradiction.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/search/nine.hpp"
#include "kempe/search/obstacle.hpp"
#include "kempe/solver/engine.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::HasSubstr;
using testing::Optional;

TEST(Count, FindsTheKnownNumbersOfGrids) {
  const std::string empty(16, '.');
  EXPECT_EQ(count_by_search(position_of(empty), 1000).count, 288);
  EXPECT_EQ(count_with_z3(position_of(empty), 1000).count, 288);
  EXPECT_EQ(count_by_search(position_of(empty, "latin"), 1000).count, 576);
  EXPECT_EQ(count_by_search(position_of(empty, "+diagonals"), 1000).count, 48);
  EXPECT_EQ(count_by_search(position_of("12345" + std::string(20, '.'), "latin"), 5000).count, 161280 / 120);
  EXPECT_EQ(count_by_search(position_of(empty), 7).count, 7);
}

TEST(Count, AgreesWithZ3OnNoneOneAndMany) {
  Random random(1);
  std::array<int, 3> seen{};
  for (const auto& [spec, size] : {std::pair{"classic", 6}, {"latin", 5}, {"classic", 9}, {"+diagonals", 9}}) {
    const GeometryPtr geometry = GeometrySpec(spec).build(size);
    const Position puzzle = random_puzzle(geometry, random);
    for (int round = 0; round < 8; ++round) {
      Filling givens = puzzle.givens();
      for (int change = 0; change < round; ++change) {
        givens[random.below(size * size)] = round % 2 == 0 ? kBlank : random.below(size);
      }
      const SolutionCount native = count_by_search(Position(geometry, givens), 20);
      const SolutionCount z3 = count_with_z3(Position(geometry, givens), 20);
      EXPECT_EQ(native.count, z3.count) << cells_line(givens);
      EXPECT_TRUE(native.count != 1 || native.examples == z3.examples) << cells_line(givens);
      ++seen.at(std::min(native.count, 2L));
    }
  }
  EXPECT_THAT(seen, testing::Each(testing::Gt(0)));
}

TEST(Count, FillsTheLargestEmptyGrid) { EXPECT_EQ(count_by_search(position_of(std::string(1225, '.')), 2).count, 2); }

TEST(Count, StopsAtTheDeadline) {
  const Position empty = position_of(std::string(81, '.'));
  EXPECT_THROW(count_by_search(empty, 1L << 60, Deadline::after(0.01)), TimedOut);
  EXPECT_THROW(count_with_z3(empty, 1L << 60, Deadline::after(0.01)), TimedOut);
}

TEST(SlowCount, HandsAHardLargeGridToZ3) {
  const Position example = position_of(read_file(source_path("examples/25x25.txt")));
  const Filling solution = count_by_search(example, 1).examples.at(0);
  Random random(1);
  for (;;) {
    // With about 45 in 100 cells given, such grids are at their hardest.
    Filling givens = solution;
    for (Digit& digit : givens) digit = random.below(100) < 45 ? digit : kBlank;
    const Position position(example.shared_geometry(), givens);
    if (try_count_by_search(position, 2, 2'500)) continue;
    // Among so many solutions, the two that are found tell the engine.
    const SolutionCount found = count_solutions(position, 2);
    EXPECT_EQ(found.count, 2);
    EXPECT_EQ(found.examples, count_with_z3(position, 2).examples);
    return;
  }
}

TEST(Count, SettlesWhatTheLanesGiveUp) {
  // Five cells with four digits, which the lanes come to only after all the cells with fewer.
  const Position position = with_cells(
      "r1c1=1234 r1c2=1234 r1c4=1234 r1c5=1234 r1c7=1234 r4c1=56 r4c4=78 r4c7=19 r5c2=78 r5c5=19 r5c8=56 r6c3=19 "
      "r6c6=56 r6c9=78 r7c1=78 r7c4=19 r7c7=56 r8c2=19 r8c5=56 r8c8=78");
  ASSERT_EQ(try_count_nine(position, 2, kMostNineDeadEnds), std::nullopt);
  EXPECT_EQ(count_solutions(position, 2).count, 0);
}

TEST(Obstacle, NamesWhatIsWrongInOneHouse) {
  EXPECT_THAT(find_obstacle(position_of("1.......1" + std::string(72, '.'))),
              Optional(HasSubstr("r1c1 and r1c9 both hold 1 in row 1")));
  EXPECT_THAT(find_obstacle(with_cells("r5c5=")), Optional(HasSubstr("r5c5 has no candidate")));
  EXPECT_THAT(find_obstacle(with_cells("r5c1=12 r5c5=23 r5c6=13 r5c9=123")),
              Optional(HasSubstr("the 4 cells r5c1, r5c5, r5c6 and r5c9 of row 5 have only 3 digits")));
  EXPECT_EQ(find_obstacle(with_cells("r5c1=12 r5c5=23 r5c6=13 r5c9=1234")), std::nullopt);
}

TEST(Contradiction, IsASetOfGivensOfWhichEachIsNeeded) {
  const Position wrong = position_of("31" + kExample.substr(2));
  ASSERT_EQ(find_obstacle(wrong), std::nullopt);
  const Candidates conflict = find_contradiction(wrong).givens;
  for (std::size_t left_out = 0; left_out <= conflict.size(); ++left_out) {
    Filling givens(81, kBlank);
    for (std::size_t i = 0; i < conflict.size(); ++i) {
      if (i != left_out) givens[conflict[i].cell] = conflict[i].digit;
    }
    EXPECT_EQ(count_by_search(Position(wrong.shared_geometry(), givens), 1).count, left_out < conflict.size() ? 1 : 0);
  }
}

TEST(Contradiction, NamesWrongProgress) {
  EXPECT_EQ(find_contradiction(position_of(":::3+1" + kExample.substr(2))).placed, (Candidates{{1, 0}}));
  EXPECT_EQ(find_contradiction(position_of(":::" + kExample + ":712 113")).deleted, (Candidates{{1, 6}}));
}

TEST(Contradiction, BlamesNoDigitThatIsRight) {
  const auto reason = [](const std::string& cells, const std::string& deleted) {
    return explain_no_solution(position_of(":::" + cells + ':' + deleted));
  };
  const std::string puzzle = "....531..2..7......8......9......4...12.4.38.5........9546.......3..8.....82...1.";
  EXPECT_EQ(reason("+4" + puzzle.substr(1), "912 613"), "the givens allow one, but not after deleting r1c2=9");
  EXPECT_EQ(reason("3+7+2" + kExample.substr(3), "614 114"),
            "r3c1 has no candidate; the givens allow one, but not after placing r1c3=2 and deleting r1c4=6");
  EXPECT_EQ(reason("3+7+7" + kExample.substr(3), ""),
            "r1c2 and r1c3 both hold 7 in block 1; the givens allow one, but not after placing r1c3=7");

  // With several solutions, each digit that they share is placed, and one of them is deleted.
  const Position several = position_of(kFourSolutions);
  const Position shared = fixpoint(several, "basics");
  std::vector<Candidate> placed;
  for (Cell cell = 0; cell < 81; ++cell) {
    if (shared.is_filled(cell) && !shared.is_given(cell)) placed.push_back({cell, shared.filling()[cell]});
  }
  ASSERT_GT(placed.size(), 10U);
  for (const Candidate lost : placed) {
    Position wrong = several;
    wrong.remove(lost);
    for (const Candidate right : placed) {
      if (right != lost) wrong.place(right);
    }
    const Contradiction found = find_contradiction(wrong);
    EXPECT_EQ(found.deleted, Candidates{lost});
    EXPECT_THAT(found.placed, testing::IsEmpty());
  }
}

}  // namespace
}  // namespace kempe::test
