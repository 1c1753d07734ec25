#include <set>

#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/generator/generator_run.hpp"
#include "kempe/search/count.hpp"
#include "kempe/search/obstacle.hpp"
#include "support/variants.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Generated> variants_made(const std::string& spec, int size, const Order& order, long count,
                                     int threads = 1) {
  std::vector<Generated> all;
  generate_puzzles(GeometrySpec(spec).build(size), order, {.seed = 1, .count = count, .threads = threads},
                   [&](const Generated& each) { all.push_back(each); });
  EXPECT_EQ(all.size(), count);
  return all;
}

void expect_each_given_needed(const Generated& each) {
  EXPECT_THAT(count_by_search(each.puzzle, 2).examples, ElementsAre(each.solution));
  EXPECT_EQ(find_clash(Position(each.puzzle.shared_geometry(), each.solution)), std::nullopt);
  Filling givens = each.puzzle.givens();
  for (Digit& given : givens) {
    const Digit digit = std::exchange(given, kBlank);
    if (digit == kBlank) continue;
    EXPECT_EQ(count_by_search(Position(each.puzzle.shared_geometry(), givens), 2).count, 2);
    given = digit;
  }
}

bool is_one_patch(const std::vector<int>& squares, int columns) {
  std::vector<int> reached = {squares.front()};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const int square : squares) {
      const int steps =
          std::abs(square / columns - reached[next] / columns) + std::abs(square % columns - reached[next] % columns);
      if (steps == 1 && std::ranges::count(reached, square) == 0) reached.push_back(square);
    }
  }
  return reached.size() == squares.size();
}

bool rules_finish(const Position& puzzle, const std::string& rules) {
  SolveOptions options{.rules = select_rules(rules), .check = false};
  options.rules.search = false;
  return Solver(options).solve(puzzle).end.is_complete();
}

TEST(VariantGenerator, CoversAKillerWithCagesAndGivesNothing) {
  for (const auto& [size, largest] : {std::pair(6, 3), {9, 5}}) {
    for (const Generated& each : variants_made("classic", size, {.largest_cage = largest}, 2)) {
      EXPECT_THAT(each.puzzle.givens(), testing::Each(kBlank));
      EXPECT_THAT(size == 6 ? variant_solutions(each.puzzle) : count_by_search(each.puzzle, 2).examples,
                  ElementsAre(each.solution));
      std::vector<Cell> covered;
      for (const Constraint& cage : each.puzzle.geometry().constraints()) {
        EXPECT_THAT(cage.cells.size(), testing::AllOf(testing::Ge(2), testing::Le(largest)));
        EXPECT_TRUE(is_one_patch(cage.cells, size));
        covered.insert(covered.end(), cage.cells.begin(), cage.cells.end());
      }
      std::ranges::sort(covered);
      EXPECT_EQ(covered, WideCells::below(size * size).list());
    }
  }
}

TEST(VariantGenerator, GivesTheSameKillersAndMapsOnAnyThreads) {
  for (const Order& order : {Order{.largest_cage = 4}, Order{.map = MapSize{8, 8, 12}}}) {
    const std::vector<Generated> one = variants_made("classic", 4, order, 4);
    const std::vector<Generated> three = variants_made("classic", 4, order, 4, 3);
    std::set<std::string> names;
    for (std::size_t i = 0; i < one.size(); ++i) {
      EXPECT_EQ(one[i].puzzle.geometry().name(), three[i].puzzle.geometry().name());
      EXPECT_EQ(one[i].puzzle.givens(), three[i].puzzle.givens());
      names.insert(one[i].puzzle.geometry().name());
    }
    EXPECT_EQ(names.size(), 4);
  }
}

TEST(VariantGenerator, DrawsMapsUntilThreeColoursFillOne) {
  for (const Generated& each : variants_made("graph:3:2:1-2", 3, {.map = parse_map_size("10x10", 10)}, 5)) {
    EXPECT_EQ(each.puzzle.geometry().size(), 3);
    expect_each_given_needed(each);
  }
  Random random(1);
  EXPECT_THROW(colourable_map({40, 40, 60}, 3, random, {}), InputError);
}

TEST(VariantGenerator, MakesMapsOfConnectedRegions) {
  for (const Generated& each : variants_made("classic", 4, {.map = parse_map_size("9x14", 20)}, 3)) {
    expect_each_given_needed(each);
    const Outline& outline = each.puzzle.geometry().outline();
    EXPECT_EQ(std::tuple(outline.rows, outline.columns, outline.cell_count), std::tuple(9, 14, 20));
    std::vector<std::vector<int>> regions(outline.cell_count);
    for (int square = 0; square < 9 * 14; ++square) regions[outline.squares[square]].push_back(square);
    for (const std::vector<int>& region : regions) EXPECT_TRUE(is_one_patch(region, 14));
  }
}

TEST(VariantGenerator, DigsUnderAnyConstraints) {
  // Under the thermo, the first block cannot have its digits in order.
  for (const auto& [spec, size] : {std::pair("classic+anti-knight", 9),
                                   {"classic+thermo:r2c2,r1c2,r1c1", 6},
                                   {"classic+thermo:r2c2,r1c2,r1c1", 12},
                                   {"samurai", 9},
                                   {"graph:3:5:1-2,2-3,1-3,3-4,4-5", 3}}) {
    SCOPED_TRACE(spec);
    expect_each_given_needed(variants_made(spec, size, {}, 1).front());
  }
  const Position samurai = variants_made("samurai", 9, {.symmetry = GivenSymmetry::kRotate180}, 1).front().puzzle;
  for (Cell cell = 0; cell < 369; ++cell) EXPECT_EQ(samurai.is_given(cell), samurai.is_given(368 - cell));
}

TEST(VariantGenerator, MeetsAnOrderForARule) {
  Order killer{.largest_cage = 4};
  killer.need("house-sum", "singles,fillings");
  const Position puzzle = variants_made("classic", 6, killer, 1).front().puzzle;
  EXPECT_FALSE(rules_finish(puzzle, "singles,fillings"));
  EXPECT_TRUE(rules_finish(puzzle, "singles,fillings,house-sum"));
  Order map{.map = MapSize{10, 10, 25}};
  map.need("kempe-chain", "singles");
  EXPECT_FALSE(rules_finish(variants_made("classic", 4, map, 1).front().puzzle, "singles"));
}

TEST(VariantGenerator, ClimbsWhereTheConstraintsNeedNoGiven) {
  Order order;
  order.need("x-wing");
  const GeometryPtr geometry = variants_made("classic", 4, {.largest_cage = 3}, 1).front().puzzle.shared_geometry();
  EXPECT_EQ(Generator(geometry, order).attempt(1, 0, 0), std::nullopt);
}

TEST(VariantGenerator, RefusesWhatHasNoMeaning) {
  const auto refusal = [](const std::string& spec, const Order& order) -> std::string {
    try {
      const GeometrySpec geometry(spec);
      Generator(geometry.build(geometry.size().value_or(4)), order).generate(1, 0);
    } catch (const InputError& error) {
      return error.what();
    }
    return {};
  };
  const MapSize map{4, 4, 5};
  EXPECT_THAT(refusal("classic", {.er = RatingRange{10, 20}, .largest_cage = 3}), HasSubstr("Explainer"));
  EXPECT_THAT(refusal("classic", {.seconds = RatingRange{1, 900}, .map = map}), HasSubstr("maps and graphs"));
  EXPECT_THAT(refusal("classic", {.level = Level::kSingles, .largest_cage = 3}), HasSubstr("no killer meets"));
  EXPECT_THAT(refusal("classic", {.symmetry = GivenSymmetry::kFlip, .largest_cage = 3}), HasSubstr("has none"));
  EXPECT_THAT(refusal("classic", {.symmetry = GivenSymmetry::kFlip, .map = map}), HasSubstr("no symmetry"));
  EXPECT_THAT(refusal("outline:3:##/#.", {.symmetry = GivenSymmetry::kFlip}), HasSubstr("the symmetry flip"));
  EXPECT_EQ(refusal("outline:3:##/#.", {.symmetry = GivenSymmetry::kDiagonal}), "");
  EXPECT_THAT(refusal("classic", {.largest_cage = 3, .map = map}), HasSubstr("cannot be a killer"));
  EXPECT_THAT(refusal("classic+cage:r1c1,r1c2:sum=2", {}), HasSubstr("the 2 cage at r1c1 cannot be met"));
}

}  // namespace
}  // namespace kempe::test
