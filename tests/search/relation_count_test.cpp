#include "kempe/search/relation_count.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/search/count.hpp"
#include "kempe/search/implied_sums.hpp"
#include "kempe/search/obstacle.hpp"
#include "kempe/solver/engine.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"
#include "support/variants.hpp"

namespace kempe::test {
namespace {

using testing::HasSubstr;
using testing::Optional;

// The first cells are given.
Position started_under(const std::string& spec, int size, const Filling& first = {}) {
  const GeometryPtr geometry = GeometrySpec(spec).build(size);
  Filling givens = first;
  givens.resize(geometry->cell_count(), kBlank);
  return {geometry, givens};
}

void expect_count_of_brute_force(const Position& position, long limit) {
  const std::vector<Filling> all = variant_solutions(position, limit);
  const SolutionCount found = count_by_search(position, limit);
  ASSERT_EQ(found.count, all.size()) << position.geometry().name();
  if (found.count < limit) {
    EXPECT_THAT(found.examples, testing::IsSubsetOf(all));
  }
}

TEST(RelationCount, AgreesWithBruteForceOnEachKind) {
  for (const std::string_view kind : variant_kinds()) {
    for (int seed = 0; seed < 2; ++seed) {
      SCOPED_TRACE(testing::Message() << kind << " " << seed);
      const Position puzzle = variant_puzzle(kind, seed, seed == 0 ? 1 : 30);
      expect_count_of_brute_force(puzzle, 100);
      // A wrong digit, and a candidate less.
      Random random(seed);
      const Cell cell = random.below(puzzle.geometry().cell_count());
      Filling givens = puzzle.givens();
      givens[cell] = random.below(puzzle.geometry().size());
      expect_count_of_brute_force(Position(puzzle.shared_geometry(), givens), 100);
      Position marked = puzzle;
      marked.remove({cell, puzzle.candidates(cell).front()});
      expect_count_of_brute_force(marked, 100);
    }
  }
}

// Most sums fit the grid, and a table has its fillings from any of the grids.
Constraint constraint_near(const Filling& grid, const std::vector<Filling>& grids, Random& random) {
  Constraint constraint;
  constraint.kind = std::array{"cage", "sum", "linear", "renban", "table"}.at(random.below(5));
  constraint.cells = WideCells::below(16).list();
  random.shuffle(constraint.cells);
  constraint.cells.resize(1 + random.below(constraint.kind == "cage" || constraint.kind == "renban" ? 4 : 16));
  int sum = random.below(8) / 7;
  for (const Cell cell : constraint.cells) {
    if (constraint.kind == "linear") constraint.weights.push_back(random.below(7) - 3);
    sum += (grid[cell] + 1) * (constraint.weights.empty() ? 1 : constraint.weights.back());
  }
  if (constraint.kind == "table") {
    constraint.fillings.resize(60);
    for (std::vector<int>& filling : constraint.fillings) {
      const Filling& other = grids[random.below(288)];
      for (const Cell cell : constraint.cells) filling.push_back(other[cell] + 1);
    }
  } else if (constraint.kind != "renban") {
    constraint.numbers[constraint.kind == "linear" ? std::array{"sum", "min", "max"}.at(random.below(3)) : "sum"] = sum;
  }
  return constraint;
}

// Sums of any length, weights and total, and tables of any width, against all 288 grids.
TEST(RelationCount, AgreesWithFilteringAllSmallGrids) {
  const Position empty = started_under("classic", 4);
  const std::vector<Filling> grids = variant_solutions(empty);
  Random random(1);
  int solvable = 0;
  for (int round = 0; round < 400; ++round) {
    Constraints constraints(1 + random.below(4));
    const Filling& grid = grids[random.below(288)];
    for (Constraint& constraint : constraints) constraint = constraint_near(grid, grids, random);
    const GeometryPtr geometry = empty.geometry().with(constraints);
    const long expected = std::ranges::count_if(grids, [&](const Filling& each) {
      return std::ranges::all_of(geometry->definitions(), [&](const auto& own) { return is_met(own, each); });
    });
    ASSERT_EQ(count_by_search(Position(geometry, empty.givens()), 1000).count, expected) << geometry->name();
    solvable += expected > 0 ? 1 : 0;
  }
  EXPECT_GT(solvable, 100);
  EXPECT_LT(solvable, 380);
}

// With 35 digits a packed row has two columns, and a long cage has too many sets of digits.
TEST(RelationCount, CountsWithTheMostDigits) {
  const auto count = [](const std::string& rest) {
    return count_by_search(started_under("outline:35:" + rest, 35), 100'000).count;
  };
  EXPECT_EQ(count("###+between:r1c1,r1c2,r1c3"), 2 * 35 * 34 * 33 / 6);
  EXPECT_EQ(count("####+renban:r1c1,r1c2,r1c3,r1c4"), 32 * 24);
  EXPECT_EQ(count("###+sum:r1c1,r1c2,r1c3:sum=103"), 6);
  EXPECT_EQ(count("##+black-dot:r1c1,r1c2"), 34);
  const std::string cells = "r1c1,r1c2,r1c3,r1c4";
  long rising = 0;
  for (int low = 1; low <= 35; ++low) {
    for (int second = low + 1; second <= 35; ++second) {
      for (int third = second + 1; 72 - low - second - third > third; ++third) {
        rising += 72 - low - second - third <= 35 ? 1 : 0;
      }
    }
  }
  EXPECT_EQ(count("####+cage:" + cells + ":sum=72"), rising * 24);
}

TEST(RelationCount, FillsLargeSparseGrids) {
  for (const int size : {16, 25}) {
    const Position puzzle = started_under("classic+thermo:r1c1,r2c2,r3c3,r4c4,r5c5,r6c6+cage:r9c1,r9c2:sum=3", size);
    const SolutionCount found = count_solutions(puzzle, 2, Engine::kNative, Deadline::after(60));
    ASSERT_EQ(found.count, 2);
    EXPECT_EQ(find_clash(Position(puzzle.shared_geometry(), found.examples.front())), std::nullopt);
  }
}

TEST(RelationCount, GivesUpAndTimesOut) {
  const Position puzzle = started_under("latin+non-consecutive+anti-king", 9);
  EXPECT_EQ(try_count_by_search(puzzle, 1'000'000'000, 1), std::nullopt);
  EXPECT_THROW(count_by_search(puzzle, 1'000'000'000, Deadline::after(0.01)), TimedOut);
}

TEST(RelationCount, FindsInniesThatHoldInTheSolution) {
  const Position small = started_under("classic+cage:r1c1,r1c2,r1c3:sum=7", 4);
  const Linear innie = implied_sums(small, small.geometry().definitions()).front();
  EXPECT_THAT(innie.terms, testing::ElementsAre(Linear::Term{3, 1}));
  EXPECT_EQ(innie.least, 3);
  const Position puzzle = variant_puzzle("cage", 0);
  const ConstraintDefinition implied{.linears = implied_sums(puzzle, puzzle.geometry().definitions())};
  EXPECT_FALSE(implied.linears.empty());
  EXPECT_TRUE(is_met(implied, variant_solutions(puzzle).front()));
}

TEST(RelationCount, NamesABrokenConstraint) {
  const std::string spec = "classic+anti-knight+cage:r1c1,r1c2:sum=3+thermo:r1c3,r1c4,r1c5";
  EXPECT_EQ(find_obstacle(started_under(spec, 9, {0, 1, 2})), std::nullopt);
  EXPECT_THAT(find_clash(started_under(spec, 9, {0, 2})), Optional(HasSubstr("break the 3 cage at r1c1")));
  EXPECT_THAT(find_clash(started_under(spec, 9, {0, 1, 5, 4})), Optional(HasSubstr("break the thermo from r1c3")));
  Filling knight(14, kBlank);
  knight[2] = knight[13] = 6;
  EXPECT_THAT(find_clash(started_under(spec, 9, knight)), Optional(HasSubstr("7, but must differ")));
  EXPECT_EQ(find_clash(started_under("classic+cage:r1c3,r1c4,r2c4,r2c5:sum=20", 9, knight)),
            "r1c3 and r2c5 both hold 7, which breaks the 20 cage at r1c3");
  EXPECT_THAT(find_clash(started_under("graph:3:2:1-2", 3, {0, 0})), Optional(HasSubstr("v1 and v2 both hold 1")));
  EXPECT_EQ(find_obstacle(started_under("graph:3:4:1-4,2-4,3-4", 3, {0, 1, 2})), "v4 has no candidate");
}

TEST(RelationCount, BlamesOnlyWhatLeavesNoSolution) {
  const std::string spec = "classic+cage:r1c1,r1c2:sum=3+thermo:r9c1,r9c2";
  EXPECT_EQ(explain_no_solution(started_under(spec + "+cage:r5c1,r5c2:sum=18", 9, {0})),
            "the 18 cage at r5c1 cannot be met");
  EXPECT_EQ(explain_no_solution(started_under(spec + "+cage:r1c3,r1c4:sum=4", 9)),
            "the 3 cage at r1c1 and the 4 cage at r1c3 cannot all be met");
  EXPECT_EQ(explain_no_solution(started_under(spec, 9, {kBlank, kBlank, 1, 5})),
            "the 3 cage at r1c1 cannot be met with the given r1c3=2");
  const std::string wheel = "graph:3:6:1-2,2-3,3-4,4-5,1-5,1-6,2-6,3-6,4-6,5-6";
  EXPECT_THAT(explain_no_solution(started_under(wheel, 3)), HasSubstr("no colouring with 3"));
}

TEST(RelationCount, SeesALargeCliqueAndAWrongTotal) {
  const std::string clique = ":5:1-2,2-3,2-4,2-5,3-4,3-5,4-5";
  EXPECT_EQ(find_obstacle(started_under("graph:3" + clique, 3)),
            "v2, v3, v4 and v5 all touch each other, and there are only 3 colours");
  EXPECT_EQ(find_obstacle(started_under("graph:4" + clique, 4)), std::nullopt);

  std::string rows = "classic";
  for (int row = 1; row < 4; ++row) rows += fmt::format("+cage:r{0}c1,r{0}c2,r{0}c3,r{0}c4:sum=10", row);
  rows += "+cage:r4c1,r4c2:sum=4";
  EXPECT_EQ(find_obstacle(started_under(rows + "+cage:r4c3,r4c4:sum=7", 4)),
            "the sums that cover the grid add up to 41, but its digits to 40");
  EXPECT_EQ(find_obstacle(started_under(rows + "+cage:r4c3,r4c4:sum=6", 4)), std::nullopt);
  EXPECT_EQ(find_obstacle(started_under(rows, 4)), std::nullopt);
  // Its rows are no houses, so its digits may add up to anything.
  std::string free = "outline:4:####/####/####/####";
  for (int row = 1; row <= 4; ++row) free += fmt::format("+sum:r{0}c1,r{0}c2,r{0}c3,r{0}c4:sum=4", row);
  EXPECT_EQ(find_obstacle(started_under(free, 4)), std::nullopt);
}

std::vector<Position> variants_of_set(const std::string& set) {
  std::vector<Position> puzzles;
  for (const std::string& line : lines_of(read_file(shared_path("corpora/variants.jsonl")))) {
    const nlohmann::json entry = nlohmann::json::parse(line);
    if (entry["set"] == set) puzzles.push_back(read_position(entry["text"].get<std::string>()));
  }
  return puzzles;
}

// Dead ends hold the speed where a clock could not.
TEST(CorpusCount, HardKillersHaveOneSolutionAfterFewDeadEnds) {
  KEMPE_NEEDS_SHARED("corpora/variants.jsonl");
  const std::vector<Position> killers = variants_of_set("tarek");
  EXPECT_EQ(killers.size(), 41);
  for (const Position& killer : killers) {
    const SolutionCount found = try_count_by_search(killer, 2, 5'000).value_or(SolutionCount{});
    ASSERT_EQ(found.count, 1) << killer.geometry().name();
    EXPECT_EQ(find_clash(Position(killer.shared_geometry(), found.examples.front())), std::nullopt);
  }
}

}  // namespace
}  // namespace kempe::test
