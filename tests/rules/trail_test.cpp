#include "kempe/rules/engines/trail.hpp"

#include <algorithm>

#include <gtest/gtest.h>

#include "kempe/core/conflicts.hpp"
#include "kempe/rules/engines/link_providers.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

TEST(Network, HasExactlyTheConflictsOfTheGeometry) {
  for (const std::string geometry : {"classic", "classic+diagonals+windoku"}) {
    const Position position = position_of("1" + std::string(79, '.') + "2", geometry);
    const Network network(position);
    for (int one = 0; one < network.size(); ++one) {
      for (int other = 0; other < network.size(); ++other) {
        ASSERT_EQ(std::ranges::count(network.conflicts(one), other),
                  position.geometry().conflict(network.candidate(one), network.candidate(other)) ? 1 : 0);
      }
    }
  }
}

// The bit-parallel forms of a conflict, for planes of candidates and for the nodes of chains.
TEST(Conflicts, AreTheSameInEveryForm) {
  const Position position = fixpoint(position_of(kExample), "singles");
  const Geometry& geometry = position.geometry();
  const Grid<NarrowCells> grid(position);
  for (const Candidate one : grid.places().list()) {
    CandidateSet<NarrowCells> kept = grid.places();
    CandidateSet<NarrowCells> left = grid.places();
    kept.keep_conflicting(geometry, one);
    left.erase_conflicting(geometry, one);
    for (const Candidate other : grid.places().list()) {
      ASSERT_EQ(kept.contains(other), geometry.conflict(one, other));
      ASSERT_NE(left.contains(other), geometry.conflict(one, other));
    }
  }

  const StepSink::Options options;
  StepSink sink(position, "", options);
  using enum LinkKind;
  const LinkGraph<NarrowCells> graph(grid, sink,
                                     plain_links<NarrowCells>({kCell, kHouse, kGroup, kSet}, geometry.digits(), 3));
  const auto members = [&](int node) { return candidates_at(graph.node(node).digit, graph.node(node).cells); };
  for (int one = 0; one < graph.size(); ++one) {
    for (int other = 0; other < graph.size(); ++other) {
      const auto excludes_other = [&](Candidate each) { return conflicts_with_all(geometry, each, members(other)); };
      ASSERT_EQ(graph.conflict(one, other), std::ranges::all_of(members(one), excludes_other));
    }
  }
}

TEST(Trail, FollowsTheSinglesThatTheRulesDoAndUndoesThem) {
  const Position position = position_of(kExampleStalled);
  const Network network(position);
  Trail trail(network);
  int failures = 0;
  for (int supposed = 0; supposed < network.size(); ++supposed) {
    const Candidate candidate = network.candidate(supposed);
    trail.place(supposed);
    if (!trail.follow_singles()) {
      ++failures;
      EXPECT_NE(kExampleSolution[candidate.cell] - '1', candidate.digit);
      EXPECT_EQ(trail.left(trail.emptied().value()), 0);
    } else if (kExampleSolution[candidate.cell] - '1' == candidate.digit) {
      Position placed = position;
      placed.place(candidate);
      const Position end = fixpoint(placed, "singles");
      for (int each = 0; each < network.size(); ++each) {
        EXPECT_EQ(trail.is_false(each), !end.has(network.candidate(each)));
      }
    }
    trail.undo(0);
    for (int truth = 0; truth < network.truth_count(); ++truth) {
      ASSERT_EQ(trail.left(truth), std::ssize(network.members(truth)));
    }
  }
  EXPECT_GT(failures, 0);
}

}  // namespace
}  // namespace kempe::test
