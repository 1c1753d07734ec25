#include "kempe/difficulty/depth.hpp"

#include <set>

#include <gtest/gtest.h>

#include "support/files.hpp"
#include "support/geometries.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

// False if a truth runs out of candidates.
bool place_singles(Position& position) {
  const Geometry& geometry = position.geometry();
  Truths truths;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) truths.push_back(Truth::of_cell(cell));
  for (House house = 0; house < geometry.house_count(); ++house) {
    for (const Digit digit : geometry.digits()) truths.push_back(Truth::of_house(house, digit));
  }
  for (bool placed = true; std::exchange(placed, false);) {
    for (const Truth truth : truths) {
      const Candidates members = position.candidates_of(truth);
      if (members.empty()) return false;
      if (members.size() > 1 || position.is_filled(members[0].cell)) continue;
      position.place(members[0]);
      placed = true;
    }
  }
  return true;
}

// The definition, word for word. False on a contradiction.
bool reduce(Position& position, int depth) {
  if (!place_singles(position)) return false;
  for (Cell cell = 0; depth > 0 && cell < position.geometry().cell_count(); ++cell) {
    if (position.is_filled(cell)) continue;
    for (const Digit digit : position.candidates(cell)) {
      Position trial = position;
      trial.place({cell, digit});
      if (reduce(trial, depth - 1)) continue;
      position.remove({cell, digit});
      return reduce(position, depth);
    }
  }
  return true;
}

int plain_depth(Position position) {
  int depth = 0;
  while (reduce(position, depth) && !position.is_complete()) ++depth;
  return depth;
}

TEST(Depth, OfTheExampleIsOneAndOfAFullGridZero) {
  EXPECT_EQ(trial_depth(position_of(kExample)), 1);
  EXPECT_EQ(trial_depth(position_of(kExampleSolution)), 0);
}

TEST(Depth, GivesUpAtTheDeadline) { EXPECT_THROW(trial_depth(position_of(kExample), Deadline::after(0)), TimedOut); }

TEST(SlowDepth, FollowsTheDefinition) {
  Random random(1);
  std::set<int> depths;
  for (const std::string spec : {"latin", "jigsaw", "2x3+diagonals"}) {
    for (int i = 0; i < 12; ++i) {
      const GeometryPtr geometry = geometry_for(spec, 6, random);
      const Position puzzle = i % 2 == 0 ? random_marks_puzzle(geometry, random) : random_puzzle(geometry, random);
      depths.insert(trial_depth(puzzle));
      EXPECT_EQ(trial_depth(puzzle), plain_depth(puzzle)) << spec << " " << i;
    }
  }
  EXPECT_GE(depths.size(), 2U);
}

TEST(CorpusDepth, OfTheHardestIsTwo) {
  KEMPE_NEEDS_SHARED("corpora/HardestDatabase110626.txt");
  const std::vector<std::string> lines = lines_of(read_file(shared_path("corpora/HardestDatabase110626.txt")));
  for (std::size_t i = 2; i < 42; ++i) EXPECT_EQ(trial_depth(position_of(lines[i].substr(0, 81))), 2) << lines[i];
}

}  // namespace
}  // namespace kempe::test
