#include "kempe/difficulty/level.hpp"

#include <gtest/gtest.h>

#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

std::string_view level_under(const std::string& rules, const std::string& puzzle) {
  return level_name(LevelRater(select_rules(rules)).rate(position_of(puzzle)));
}

TEST(Level, DependsOnTheRules) {
  EXPECT_EQ(level_under("all", kExample), "patterns");
  EXPECT_EQ(level_under("basics,nishio,2sat", kExample), "2sat");
  EXPECT_EQ(level_under("basics,forcing", kExample), "forcing");
  EXPECT_EQ(level_under("basics", kExample), "search");
}

TEST(Level, IsSinglesForALastCellAndAFullGrid) {
  EXPECT_EQ(level_under("all", "." + kExampleSolution.substr(1)), "singles");
  EXPECT_EQ(level_under("all", kExampleSolution), "singles");
}

TEST(Level, IsNeededAndEnough) {
  Random random(3);
  LevelRater rater;
  const GeometryPtr geometry = position_of(kExample).shared_geometry();
  for (int i = 0; i < 20; ++i) {
    const Position puzzle = random_puzzle(geometry, random);
    const Level level = rater.rate(puzzle);
    EXPECT_EQ(level == Level::kSingles, fixpoint(puzzle, "singles").is_complete());
    EXPECT_EQ(level <= Level::kBasics, fixpoint(puzzle, "basics").is_complete());
  }
}

TEST(Level, NamesReadBack) {
  for (int index = 0; index <= static_cast<int>(Level::kSearch); ++index) {
    EXPECT_EQ(level_named(level_name(static_cast<Level>(index))), static_cast<Level>(index));
  }
  EXPECT_FALSE(level_named("fiendish"));
}

}  // namespace
}  // namespace kempe::test
