#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "kempe/difficulty/explainer.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/generator/generator_run.hpp"
#include "kempe/search/count.hpp"
#include "kempe/solver/engine.hpp"
#include "support/puzzles.hpp"

namespace kempe {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

GeometryPtr geometry_of(const std::string& spec = "classic", int size = 9) { return load_geometry(spec).build(size); }

std::vector<Generated> made(const Order& order, long count, const GeometryPtr& geometry = geometry_of(),
                            int threads = 1) {
  std::vector<Generated> all;
  generate_puzzles(geometry, order, {.seed = 1, .count = count, .threads = threads},
                   [&](const Generated& each) { all.push_back(each); });
  EXPECT_EQ(all.size(), count);
  return all;
}

std::vector<std::string> lines_of(const std::vector<Generated>& all) {
  std::vector<std::string> lines(all.size());
  std::ranges::transform(all, lines.begin(), [](const Generated& each) { return cells_line(each.puzzle.givens()); });
  return lines;
}

bool can_spare(const Position& puzzle, const Orbit& orbit) {
  Filling givens = puzzle.givens();
  for (const Cell cell : orbit) givens[cell] = kBlank;
  return givens != puzzle.givens() && count_by_search(Position(puzzle.shared_geometry(), givens), 2).count == 1;
}

void expect_minimal(const Generated& each, GivenSymmetry symmetry) {
  EXPECT_THAT(count_by_search(each.puzzle, 2).examples, testing::ElementsAre(each.solution));
  EXPECT_TRUE(each.is_minimal);
  for (const Orbit& orbit : orbits_of(symmetry, each.puzzle.geometry().size())) {
    EXPECT_FALSE(can_spare(each.puzzle, orbit)) << cells_line(each.puzzle.givens());
  }
}

TEST(Generator, MakesMinimalPuzzlesOnEveryGeometry) {
  for (const auto& [spec, size] : {std::pair("classic", 9),
                                   {"2x2", 4},
                                   {"latin", 5},
                                   {"classic+diagonals", 9},
                                   {"classic+windoku", 9},
                                   {"2x3+disjoint", 6},
                                   {"jigsaw:111122112222333344334444555566556666", 6},
                                   {"3x4", 12}}) {
    SCOPED_TRACE(spec);
    for (const Generated& each : made({}, 2, geometry_of(spec, size))) {
      expect_minimal(each, GivenSymmetry::kNone);
      EXPECT_EQ(count_solutions(each.puzzle, 2, Engine::kZ3).count, 1);
    }
  }
}

TEST(GivenSymmetry, MovesACellAsItsNameSays) {
  const auto images = [](const char* name) {
    const Orbit orbit = orbits_of(symmetry_named(name), 4).at(1);
    return std::set(orbit.begin(), orbit.end());
  };
  using Cells = std::set<Cell>;
  EXPECT_EQ(images("none"), Cells({1}));
  EXPECT_EQ(images("Rotational"), Cells({1, 14}));
  EXPECT_EQ(images("rotate90"), Cells({1, 7, 8, 14}));
  EXPECT_EQ(images("mirror"), Cells({1, 2}));
  EXPECT_EQ(images("flip"), Cells({1, 13}));
  EXPECT_EQ(images("both-axes"), Cells({1, 2, 13, 14}));
  EXPECT_EQ(images("diagonal"), Cells({1, 4}));
  EXPECT_EQ(images("antidiagonal"), Cells({1, 11}));
  EXPECT_EQ(images("both-diagonals"), Cells({1, 4, 11, 14}));
  EXPECT_EQ(images("dihedral"), Cells({1, 2, 4, 7, 8, 11, 13, 14}));
}

TEST(Generator, KeepsEachSymmetry) {
  for (const std::string& name : symmetry_names()) {
    const GivenSymmetry symmetry = symmetry_named(name);
    const Generated each = made({.symmetry = symmetry}, 1).at(0);
    expect_minimal(each, symmetry);
    for (const Orbit& orbit : orbits_of(symmetry, 9)) {
      for (const Cell cell : orbit) EXPECT_EQ(each.puzzle.is_given(cell), each.puzzle.is_given(orbit.front())) << name;
    }
  }
}

TEST(Generator, CanBeSymmetricAndMinimalAtOnce) {
  const Generated each = made({.symmetry = GivenSymmetry::kRotate180, .minimal = true}, 1).at(0);
  expect_minimal(each, GivenSymmetry::kNone);
  for (Cell cell = 0; cell < 81; ++cell) EXPECT_EQ(each.puzzle.is_given(cell), each.puzzle.is_given(80 - cell));
}

TEST(SlowGenerator, MakesPuzzlesThatNeedARuleTheSameOnAnyNumberOfThreads) {
  Order order;
  order.need("closed-system");
  const std::vector<Generated> all = made(order, 5);
  for (const Generated& each : all) {
    EXPECT_FALSE(test::fixpoint(each.puzzle, "basics").is_complete());
    EXPECT_EQ(test::fixpoint(each.puzzle, "basics,closed-system").filling(), each.solution);
  }
  EXPECT_EQ(lines_of(made(order, 5, geometry_of(), 4)), lines_of(all));
}

// Some of these take several rounds, which the threads play side by side.
TEST(SlowGenerator, LetsTheEarliestRoundWin) {
  const Order order{.symmetry = GivenSymmetry::kRotate90, .minimal = true};
  const GeometryPtr geometry = geometry_of("2x3", 6);
  Generator generator(geometry, order);
  const std::vector<Generated> all = made(order, 10, geometry, 4);
  int later = 0;
  for (std::size_t index = 0; index < all.size(); ++index) {
    EXPECT_EQ(all[index].puzzle, generator.generate(1, index).puzzle);
    later += generator.attempt(1, index, 0) ? 0 : 1;
  }
  EXPECT_GT(later, 0);
}

TEST(SlowGenerator, MeetsLevelsAndRatings) {
  for (const Level level : {Level::kSingles, Level::kBasics, Level::kPatterns, Level::kTwoSat}) {
    EXPECT_EQ(LevelRater().rate(made({.level = level}, 1).at(0).puzzle), level);
  }
  for (const RatingRange range : {RatingRange{10, 12}, {26, 34}, {42, 42}, {71, 83}}) {
    for (const Generated& each : made({.er = range}, 2)) {
      EXPECT_THAT(rate_explainer(each.puzzle).er, testing::AllOf(testing::Ge(range.low), testing::Le(range.high)));
    }
  }
}

TEST(SlowGenerator, DigsALargeGridToALevel) {
  const Generated each = made({.level = Level::kBasics}, 1, geometry_of("4x4", 16)).at(0);
  EXPECT_FALSE(test::fixpoint(each.puzzle, "singles").is_complete());
  EXPECT_EQ(test::fixpoint(each.puzzle, "basics").filling(), each.solution);
}

TEST(Generator, LeavesOutRepeats) {
  std::set<Filling> seen;
  const RunSummary summary =
      generate_puzzles(geometry_of("2x2", 4), {.symmetry = GivenSymmetry::kDihedral}, {.count = 100},
                       [&](const Generated& each) { seen.insert(each.puzzle.givens()); });
  EXPECT_EQ(seen.size(), 100);
  EXPECT_GT(summary.repeats, 0);
}

TEST(Generator, GivesUpWhenNoPuzzleComes) {
  // Singles finish every 4x4 puzzle.
  const RunSummary summary = generate_puzzles(geometry_of("2x2", 4), {.level = Level::kBasics}, {.idle_seconds = 0.05},
                                              [](const Generated&) { ADD_FAILURE(); });
  EXPECT_EQ(summary.made, 0);
}

TEST(Generator, PassesOnWhatTheTakerThrows) {
  const auto refuse = [](const Generated&) { throw std::length_error("full"); };
  EXPECT_THROW(generate_puzzles(geometry_of(), {}, {.count = 50}, refuse), std::length_error);
}

TEST(Order, ReadsRangesOfRatings) {
  using testing::FieldsAre;
  EXPECT_THAT(parse_rating_range("7.1..8.3"), FieldsAre(71, 83));
  EXPECT_THAT(parse_rating_range("9.."), FieldsAre(90, kBeyondExplainer));
  EXPECT_THAT(parse_rating_range("..2.60"), FieldsAre(0, 26));
  EXPECT_THAT(parse_rating_range(" 4.2 "), FieldsAre(42, 42));
  for (const char* text : {"", "..", "7,1", "7.15", "7-8", "1..2..3", "-1", "99999999999"}) {
    EXPECT_THROW(parse_rating_range(text), InputError) << text;
  }
}

TEST(Order, RefusesWhatNoPuzzleCanMeet) {
  const auto expect = [](const Order& order, const std::string& cause) {
    EXPECT_THAT([&] { refuse_if_impossible(order); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  expect({.er = RatingRange{80, 70}}, "is empty");
  expect({.er = RatingRange{50, 60}, .level = Level::kSingles}, "above 2.3");
  expect({.er = RatingRange{10, 15}, .level = Level::kBasics}, "below 1.7");
  expect({.level = Level::kNishio, .level_rules = select_rules("basics")}, "none of the selected rules");
  expect({.stalls = select_rules("basics"), .finishes = select_rules("singles")}, "both stall and finish");
  EXPECT_THAT([] { Generator(geometry_of("2x3+disjoint+diagonals", 6)); },
              ThrowsMessage<InputError>(HasSubstr("cannot be filled")));
}

}  // namespace
}  // namespace kempe
