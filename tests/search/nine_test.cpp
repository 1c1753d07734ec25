#include "kempe/search/nine.hpp"

#include <algorithm>
#include <sstream>

#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/encodings/check/z3_count.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/search/count.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

constexpr long kLimit = 6;
constexpr long kManyDeadEnds = 1'000'000;

struct Counted {
  Position position;
  SolutionCount plain;
};

// Puzzles with a few givens changed or taken away, which have no solution, one, or many.
std::vector<Counted> make_samples() {
  Random random(1);
  const GeometryPtr geometry = GeometrySpec().build(9);
  std::vector<Counted> all;
  for (int puzzle = 0; puzzle < 12; ++puzzle) {
    const Filling start = random_puzzle(geometry, random).givens();
    for (int round = 0; round < 12; ++round) {
      Filling givens = start;
      for (int change = 0; change < (round + 1) / 2; ++change) {
        const Cell cell = random.below(81);
        const std::vector<Digit> digits = Position(geometry, givens).candidates(cell).list();
        givens[cell] = round % 2 == 0 || digits.empty() ? kBlank : digits.back();
      }
      const Position position(geometry, givens);
      all.push_back({position, count_by_search(position, kLimit)});
    }
  }
  return all;
}

const std::vector<Counted>& samples() {
  static const std::vector<Counted> kSamples = make_samples();
  return kSamples;
}

NineDigits digits_of(const Filling& filling) {
  NineDigits digits;
  std::ranges::transform(filling, digits.begin(), [](Digit digit) { return digit + 1; });
  return digits;
}

bool solves(const Filling& solution, const Position& position) {
  for (Cell cell = 0; cell < 81; ++cell) {
    const auto clashes = [&](Cell peer) { return solution[peer] == solution[cell]; };
    if (!position.has({cell, solution[cell]}) || std::ranges::any_of(position.geometry().peers(cell), clashes))
      return false;
  }
  return true;
}

// Runs on each instruction set that the processor has.
class Nine : public testing::TestWithParam<std::size_t> {
 protected:
  static const LaneKernel& kernel() { return lane_kernels()[GetParam()]; }
  static SolutionCount count(const Position& position, long limit) {
    return try_count_nine(position, limit, kManyDeadEnds, {}, kernel()).value();
  }
};

TEST_P(Nine, AgreesWithPlainSearchOnNoneOneAndMany) {
  std::array<int, 3> seen{};
  for (const auto& [position, plain] : samples()) {
    SCOPED_TRACE(position_line(position));
    const SolutionCount found = count(position, kLimit);
    ASSERT_EQ(found.count, plain.count);
    ASSERT_EQ(std::ssize(found.examples), std::min(found.count, 2L));
    for (const Filling& example : found.examples) EXPECT_TRUE(solves(example, position));
    EXPECT_TRUE(found.count < 2 || found.examples[0] != found.examples[1]);
    EXPECT_EQ(found.examples, try_count_nine(position, kLimit, kManyDeadEnds).value().examples);
    ++seen.at(std::min(found.count, 2L));
  }
  EXPECT_THAT(seen, testing::Each(testing::Gt(20)));
}

TEST_P(Nine, AgreesWithZ3OnNoneOneAndMany) {
  std::array<int, 3> seen{};
  for (const auto& [position, plain] : samples()) {
    if (++seen.at(std::min(plain.count, 2L)) > 4) continue;
    const SolutionCount found = count(position, kLimit);
    const SolutionCount z3 = count_with_z3(position, kLimit);
    EXPECT_EQ(found.count, z3.count) << position_line(position);
    EXPECT_TRUE(found.count != 1 || found.examples == z3.examples) << position_line(position);
  }
}

TEST_P(Nine, CountsListsOfAnyLength) {
  for (const std::size_t length : {0UL, 1UL, 15UL, 16UL, 17UL, samples().size()}) {
    std::vector<NineDigits> puzzles;
    for (std::size_t i = 0; i < length; ++i) puzzles.push_back(digits_of(samples()[i].position.givens()));
    const std::vector<NineCount> counts = try_count_nines(puzzles, kLimit, kManyDeadEnds, kernel());
    ASSERT_EQ(counts.size(), length);
    for (std::size_t i = 0; i < length; ++i) {
      const SolutionCount& plain = samples()[i].plain;
      EXPECT_EQ(counts[i].count, plain.count) << i << " of " << length;
      EXPECT_TRUE(plain.count != 1 || counts[i].solution == digits_of(plain.examples[0])) << i << " of " << length;
    }
  }
}

TEST_P(Nine, MeetsEachSolutionOnceWhileLanesShareTheWork) {
  const Position position = position_of(std::string(9, '.') + kExample.substr(9, 63) + std::string(9, '.'));
  const long all = count_by_search(position, kManyDeadEnds).count;
  EXPECT_GT(all, 500);
  EXPECT_EQ(count(position, kManyDeadEnds).count, all);
  for (const long limit : {1L, 2L, 17L, all - 1}) EXPECT_EQ(count(position, limit).count, limit);
}

TEST_P(Nine, KeepsToPencilMarks) {
  Random random(2);
  Position position = random_marks_puzzle(GeometrySpec().build(9), random);
  const Filling solution = count_by_search(position, 2).examples.at(0);
  EXPECT_THAT(count(position, 2).examples, testing::ElementsAre(solution));
  const Cell open = std::ranges::find(position.givens(), kBlank) - position.givens().begin();
  position.remove({open, solution[open]});
  EXPECT_EQ(count(position, 2).count, 0);
  EXPECT_EQ(count(with_cells("r5c5="), 2).count, 0);
}

TEST_P(Nine, SeesEqualGivensInAnyHouseWithoutSearch) {
  const GeometryPtr geometry = GeometrySpec().build(9);
  for (const Cell peer : geometry->peers(40)) {
    Filling givens(81, kBlank);
    givens[40] = givens[peer] = 8;
    EXPECT_EQ(try_count_nine({geometry, givens}, 2, 2, {}, kernel()).value().count, 0) << peer;
  }
}

TEST_P(Nine, SweepsAwayAllThatSinglesAndLockedCandidatesDo) {
  for (const auto& [position, plain] : samples()) {
    if (plain.count != 1) continue;
    constexpr int kLane = 11;
    Lanes lanes;
    for (Cell cell = 0; cell < 81; ++cell) {
      for (const Digit digit : position.candidates(cell)) lanes.marks[cell][kLane] |= 1 << digit;
    }
    Swept swept;
    while ((swept.dead | swept.solved | swept.stalled) == 0) swept = kernel().sweep(lanes, 1U << kLane);
    const Position stalled = fixpoint(position, "singles,locked");
    EXPECT_EQ(stalled.is_complete() ? swept.solved : swept.stalled, 1U << kLane) << position_line(position);
    for (Cell cell = 0; cell < 81; ++cell) {
      LaneMarks expected = 0;
      for (const Digit digit : stalled.candidates(cell)) expected |= 1 << digit;
      ASSERT_EQ(lanes.marks[cell][kLane], expected) << position_line(position) << ", cell " << cell;
    }
  }
}

TEST_P(Nine, GivesUpOnlyThePuzzleThatMeetsTooManyDeadEnds) {
  // Five cells of a row with four digits, in a grid that is otherwise free.
  const Position hopeless = with_cells("r1c1=1234 r1c2=1234 r1c4=1234 r1c5=1234 r1c7=1234");
  EXPECT_EQ(try_count_nine(hopeless, 2, 3, {}, kernel()), std::nullopt);
  const std::vector<NineDigits> puzzles = {digits_of(position_of(kExample).givens()),
                                           digits_of(position_of(kExampleSolution).givens())};
  const std::vector<NineCount> counts = try_count_nines(puzzles, 2, 1, kernel());
  EXPECT_EQ(counts[0].count, std::nullopt);
  EXPECT_EQ(counts[1].count, 1);
}

TEST_P(Nine, StopsAtTheDeadlineAndLeavesNothingBehind) {
  const Position empty = position_of(std::string(81, '.'));
  EXPECT_THROW(try_count_nine(empty, 1L << 60, kManyDeadEnds, Deadline::after(0), kernel()), TimedOut);
  EXPECT_EQ(count(position_of(kFourSolutions), 10).count, 4);
}

using CorpusNine = Nine;

TEST_P(CorpusNine, SolvesThePublicLists) {
  KEMPE_NEEDS_SHARED("corpora");
  for (const std::string name : {"sudoku17.sdm", "top1465.sdm", "HardestDatabase110626.txt"}) {
    std::istringstream text(read_file(shared_path("corpora/" + name)));
    PuzzleReader reader(text, GeometrySpec());
    std::vector<Position> positions;
    std::vector<NineDigits> puzzles;
    for (std::optional<PuzzleEntry> entry; puzzles.size() < 1500 && (entry = reader.next());) {
      puzzles.push_back(digits_of(positions.emplace_back(entry->position.value()).givens()));
    }
    const std::vector<NineCount> counts = try_count_nines(puzzles, 2, kMostNineDeadEnds, kernel());
    for (std::size_t i = 0; i < puzzles.size(); ++i) {
      Filling solution(81);
      std::ranges::transform(counts[i].solution, solution.begin(), [](int digit) { return digit - 1; });
      ASSERT_TRUE(counts[i].count == 1 && solves(solution, positions[i])) << position_line(positions[i]);
    }
  }
}

std::string kernel_name(const testing::TestParamInfo<std::size_t>& info) {
  return std::string(lane_kernels()[info.param].name);
}

INSTANTIATE_TEST_SUITE_P(, Nine, testing::Range<std::size_t>(0, lane_kernels().size()), kernel_name);
INSTANTIATE_TEST_SUITE_P(, CorpusNine, testing::Range<std::size_t>(0, lane_kernels().size()), kernel_name);

TEST(ClassicNine, IsTheOnlyGeometryForTheLanes) {
  const std::string blocks = "111222333111222333111222333444555666444555666444555666777888999777888999777888999";
  EXPECT_TRUE(is_classic_nine(*GeometrySpec().build(9)));
  EXPECT_TRUE(is_classic_nine(*GeometrySpec("jigsaw:" + blocks).build(9)));
  EXPECT_FALSE(is_classic_nine(*GeometrySpec("jigsaw:111122333111222333112" + blocks.substr(21)).build(9)));
  for (const char* spec : {"latin", "+diagonals", "latin+disjoint"})
    EXPECT_FALSE(is_classic_nine(*GeometrySpec(spec).build(9))) << spec;
  EXPECT_FALSE(is_classic_nine(*GeometrySpec().build(16)));
}

}  // namespace
}  // namespace kempe::test
