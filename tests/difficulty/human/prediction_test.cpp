#include "kempe/difficulty/human/prediction.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "kempe/difficulty/human/steps.hpp"
#include "kempe/difficulty/level.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

// The example's solution with some cells open.
Position solution_without(const std::vector<Cell>& cells) {
  std::string text = kExampleSolution;
  for (const Cell cell : cells) text[cell] = '.';
  return position_of(text);
}

std::vector<Position> random_puzzles(int count, const std::string& geometry = "classic", int size = 9) {
  Random random(7);
  const GeometryPtr houses = position_of(std::string(size * size, '.'), geometry).shared_geometry();
  std::vector<Position> puzzles;
  puzzles.reserve(count);
  for (int index = 0; index < count; ++index) puzzles.push_back(random_puzzle(houses, random));
  return puzzles;
}

double feature(const HumanPrediction& prediction, std::string_view name) {
  return feature_named(prediction.features, name);
}

TEST(Human, TimesTheLastCellByTheFormula) {
  const HumanParameters p;
  // Three of 27 houses are unfinished. The cell is hidden in its block and two lines, and naked in houses of one.
  const double visibility = 1 + 2 * p.line + p.naked_single * std::pow(4, p.fullness) + p.persistence;
  const HumanPrediction prediction = predict_human(solution_without({40}), HumanModel{p});
  EXPECT_NEAR(prediction.seconds, p.start * 81 * 3 / 27 + p.entry + p.glance / visibility, 1e-9);
  EXPECT_THAT(prediction.reason, HasSubstr("the only step is r5c5=7"));
}

TEST(Human, AFullGridTakesNoTime) {
  const HumanPrediction prediction = predict_human(solution_without({}));
  EXPECT_EQ(prediction.seconds, 0);
  EXPECT_EQ(prediction.reason, "The grid is full.");
}

TEST(Human, ExplainsTheExampleAndSaysThatFewFittedPuzzlesAreAsHard) {
  const HumanPrediction prediction = predict_human(position_of(kExample));
  EXPECT_EQ(prediction.stratum, Stratum::kBeyond);
  EXPECT_LT(prediction.interval.low, prediction.seconds);
  EXPECT_GT(prediction.interval.high, prediction.seconds);
  EXPECT_THAT(prediction.reason, HasSubstr("no single is left"));
  EXPECT_THAT(prediction.outside, Contains(HasSubstr("need more than the basic rules")));
  EXPECT_GT(feature(prediction, "closed_systems"), 0);
}

TEST(Human, KnowingClosedSystemsShortensTheExamplesStall) {
  HumanModel ignorant = shipped_human_model();
  set_parameter(ignorant.parameters, "closed-system", 0);
  const HumanPrediction without = predict_human(position_of(kExample), ignorant);
  EXPECT_EQ(feature(without, "closed_systems"), 0);
  EXPECT_GT(feature(without, "advanced_seconds"), feature(predict_human(position_of(kExample)), "advanced_seconds"));
}

TEST(Human, NeedsExactlyOneSolutionAndKeepsItsDeadline) {
  EXPECT_THROW(predict_human(position_of(kFourSolutions)), InputError);
  EXPECT_THROW(baseline_features(position_of("11" + std::string(79, '.'))), InputError);
  EXPECT_THROW(predict_human(position_of(kExample), shipped_human_model(), {}, Deadline::after(0)), TimedOut);
}

TEST(Human, RelabellingAndTransposingChangeNothing) {
  Random random(3);
  std::vector<Position> puzzles = random_puzzles(12);
  puzzles.push_back(position_of(kExample));
  for (const Position& puzzle : puzzles) {
    const Position twin = relabelled(puzzle, shuffled(random, 9), true);
    EXPECT_NEAR(predict_human(twin).seconds / predict_human(puzzle).seconds, 1, 1e-9);
    EXPECT_EQ(feature_named(baseline_features(twin), "dependency"),
              feature_named(baseline_features(puzzle), "dependency"));
  }
}

TEST(Human, PencilMarksSaveTimeAndAreOutsideTheFit) {
  for (const Position& puzzle : random_puzzles(5)) {
    const HumanPrediction marked = predict_human(puzzle, shipped_human_model(), {.marks = true});
    const HumanPrediction plain = predict_human(puzzle);
    EXPECT_LT(marked.seconds, plain.seconds);
    EXPECT_GT(feature(marked, "naked_singles"), feature(plain, "naked_singles"));
    EXPECT_THAT(marked.outside, Contains("the fit was without pencil marks"));
  }
}

TEST(Human, VisibilitiesAreInTheOrderThatPeopleReport) {
  const HumanParameters& p = shipped_human_model().parameters;
  const HardStep hidden_pair{.kind = HumanStep::kSet, .size = 2};
  const HardStep naked_quad{.kind = HumanStep::kSet, .size = 4, .is_naked = true};
  EXPECT_LT(p.line, 1);
  EXPECT_LT(p.naked_single, p.line);
  EXPECT_GT(visibility_of(hidden_pair, p, false), visibility_of(naked_quad, p, false));
  EXPECT_LT(visibility_of(hidden_pair, p, true), visibility_of(naked_quad, p, true));
  EXPECT_GT(visibility_of({.kind = HumanStep::kClosed, .size = 6}, p, false),
            visibility_of({.kind = HumanStep::kChain, .size = 4}, p, false));
}

TEST(Human, EveryGeometryFillsEachOpenCellOnce) {
  const std::vector<std::pair<std::string, int>> geometries = {{"2x2", 4},
                                                               {"2x3", 6},
                                                               {"latin", 5},
                                                               {"2x3+diagonals", 6},
                                                               {"jigsaw:AAABABBBCCCDCDDD", 4},
                                                               {"classic+windoku", 9}};
  for (const auto& [name, size] : geometries) {
    for (const Position& puzzle : random_puzzles(2, name, size)) {
      const HumanPrediction prediction = predict_human(puzzle);
      const double singles = feature(prediction, "block_singles") + feature(prediction, "line_singles") +
                             feature(prediction, "naked_singles") + feature(prediction, "pointing_singles");
      EXPECT_NEAR(singles, std::ranges::count(puzzle.filling(), kBlank), 1e-6) << name;
      EXPECT_THAT(prediction.outside, Contains(HasSubstr("no fitted puzzle is"))) << name;
    }
  }
}

TEST(Human, KnowsAClassicGridByItsHouses) {
  EXPECT_EQ(geometry_label(position_of(kExample, "3x3").geometry()), "classic 9x9");
  EXPECT_EQ(geometry_label(position_of(kExample, "3x3+diagonals").geometry()), "3x3+diagonals 9x9");
  EXPECT_EQ(geometry_label(position_of(std::string(144, '.'), "2x6").geometry()), "2x6 12x12");
}

TEST(Human, RatesPencilMarkPuzzlesAndProgress) {
  Random random(11);
  const GeometryPtr geometry = position_of(std::string(36, '.'), "2x3").shared_geometry();
  EXPECT_GT(predict_human(random_marks_puzzle(geometry, random)).seconds, 0);
  const Position example = position_of(kExample);
  EXPECT_LT(predict_human(fixpoint(example, "basics")).seconds, predict_human(example).seconds);
}

TEST(Human, StrataAreTheLevels) {
  LevelRater rater;
  for (const Position& puzzle : random_puzzles(12)) {
    const int level = std::min(static_cast<int>(rater.rate(puzzle)), static_cast<int>(Stratum::kBeyond));
    EXPECT_EQ(static_cast<int>(predict_human(puzzle).stratum), level);
  }
}

// With one seed the solves change only where a draw falls near a boundary, so a tiny change keeps their order.
TEST(Human, SlopesAreDerivatives) {
  const std::vector<std::pair<std::string, double Solves::*>> slopes = {
      {"glance", &Solves::single_seconds},      {"decoy", &Solves::by_decoy},
      {"persistence", &Solves::by_persistence}, {"line", &Solves::by_line},
      {"naked-single", &Solves::by_naked},      {"pointing-single", &Solves::by_pointing},
      {"fullness", &Solves::by_fullness},       {"same-digit", &Solves::by_same_digit},
      {"marks-single", &Solves::by_marks},      {"advanced-step", &Solves::advanced_seconds}};
  constexpr double kStep = 1e-7;
  const HumanParameters start;
  const HumanSimulation simulation(position_of(kExample), start, {.marks = true});
  const Solves solves = simulation.solve(start, 4);
  for (const auto& [name, slope] : slopes) {
    HumanParameters moved = start;
    moved.*human_parameter(name).member *= std::exp(kStep);
    EXPECT_NE(solves.*slope, 0) << name;
    EXPECT_NEAR((simulation.solve(moved, 4).seconds() - solves.seconds()) / kStep, solves.*slope, 1e-3) << name;
  }
}

TEST(HumanBaselines, CountChoicesAndRefutations) {
  // Three cells that do not see each other offer 3, 2 and 1 choices.
  const Features easy = baseline_features(solution_without({0, 40, 80}));
  EXPECT_EQ(feature_named(easy, "open_cells"), 3);
  EXPECT_EQ(feature_named(easy, "dependency"), 2);
  EXPECT_EQ(feature_named(easy, "refutation_sum"), 0);
  EXPECT_GT(feature_named(baseline_features(position_of(kExample)), "refutation_sum"), 0);
  EXPECT_THROW(feature_named(easy, "beauty"), InputError);
}

TEST(Human, WritesClocks) {
  EXPECT_EQ(clock_text(59.6), "1:00");
  EXPECT_EQ(clock_text(365), "6:05");
  EXPECT_EQ(clock_text(3965), "1:06:05");
}

}  // namespace
}  // namespace kempe::test
