// The prover on geometries with conflicts beyond houses, and what it and the catalogues refuse.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kempe/research/prover/prover.hpp"
#include "kempe/research/prover/subsumption.hpp"
#include "support/brute_force.hpp"
#include "support/files.hpp"
#include "support/text_rules.hpp"
#include "support/variants.hpp"

namespace kempe::test {
namespace {

using testing::HasSubstr;

// A counterexample must be one for the brute force, which has its own idea of each kind.
Soundness verdict_with_conflicts(const std::string& text, const std::string& geometry, int size) {
  const language::Form form = form_of(text);
  const Proof proof = prove(form, board_of(geometry, size));
  if (const std::optional<Counterexample>& example = proof.counterexample) {
    const std::vector<Filling> solutions = variant_solutions(example->position, 100'000);
    EXPECT_THAT(solutions, testing::Contains(example->solution));
    if (form.assumes_unique) {
      EXPECT_EQ(variant_solutions(example->position.start(), 2).size(), 1);
    }
  }
  return proof.verdict;
}

const std::string kSeenSingle = "rule r cell a, b digit d when sees(a, b) and candidates(a) = d then remove d from b";

TEST(ProverConflicts, CellsThatSeeEachOtherDifferWithoutAHouse) {
  for (const std::string geometry :
       {"2x3+anti-knight", "2x3+anti-king", "2x3+differ:r1c1,r4c4", "2x3+cage:r2c3,r2c4,r3c4"}) {
    EXPECT_EQ(verdict_with_conflicts(kSeenSingle, geometry, 6), Soundness::kSound) << geometry;
  }
}

TEST(ProverConflicts, TheRectangleIsUnsoundWhereAConflictCanBreakItsSwap) {
  const std::string& text = library_rule("unique-rectangle-1").text;
  EXPECT_EQ(verdict_with_conflicts(text, "2x3", 6), Soundness::kSound);
  EXPECT_EQ(verdict_with_conflicts(text, "2x3+anti-knight", 6), Soundness::kUnsound);
  EXPECT_EQ(verdict_with_conflicts(text, "classic+anti-knight", 9), Soundness::kUnsound);
  // Only a few rectangles have one of these cells, and the symmetries of the houses would move them away.
  EXPECT_EQ(verdict_with_conflicts(text, "2x3+differ:r4c3,r6c5", 6), Soundness::kUnsound);
}

TEST(ProverConflicts, TheRectangleIsSoundIfNoNeighbourCanForbidItsSwap) {
  const std::string text =
      changed("unique-rectangle-1", "then remove",
              "and all c in across & down: (count(places(xy, peers(c) - across - down - pair)) = 0)\n"
              "then remove");
  EXPECT_EQ(verdict_with_conflicts(text, "2x3+differ:r4c3,r6c5", 6), Soundness::kSound);
}

TEST(ProverConflicts, ASymmetryKeepsTheConflicts) {
  const language::Board board = board_of("2x3+differ:r4c3,r6c5", 6);
  const std::vector<language::Move> moves = board.symmetries({});
  EXPECT_FALSE(moves.empty());
  for (const language::Move& move : moves) EXPECT_TRUE(board.geometry().sees(move.cells[20], move.cells[34]));
  EXPECT_LT(moves.size(), board_of("2x3", 6).symmetries({}).size());
}

TEST(ProverConflicts, SubsumptionTellsSightFromHouses) {
  const language::Form by_house =
      form_of("rule r house h cell a digit d when a within h and candidates(a) = d then remove d from h - a");
  const language::Form by_sight = form_of(kSeenSingle);
  EXPECT_EQ(subsumes({&by_house}, {&by_sight}, board_of("2x2", 4), {}).verdict, Subsumes::kYes);
  const language::Board board = board_of("2x2+differ:r2c2,r3c4", 4);
  EXPECT_EQ(subsumes({&by_house}, {&by_sight}, board, {}).verdict, Subsumes::kNo);
  EXPECT_EQ(subsumes({&by_sight}, {&by_house}, board, {}).verdict, Subsumes::kYes);
}

TEST(SlowProverConflicts, RandomRulesAgreeWithBruteForce) {
  const language::Board board = board_of("2x2+differ:r1c1,r3c2+differ:r2c2,r3c4", 4);
  const std::vector<Filling> grids = variant_solutions(Position(board.shared_geometry(), Filling(16, kBlank)));
  Random random(5);
  int compared = 0;
  for (int i = 0; i < (is_exhaustive() ? 1000 : 25); ++i) {
    const std::string text = random_rule(random, i % 2 == 0);
    const language::Form form = form_of(text);
    const Soundness expected = brute_force(form, board, grids, 3'000);
    if (expected == Soundness::kUnknown) continue;
    EXPECT_EQ(prove(form, board).verdict, expected) << text;
    ++compared;
  }
  EXPECT_GT(compared, 5);
}

// With an odd circle, a cell whose candidates are 1 and 2 holds 1. Renaming the digits would lose such cases.
TEST(ProverConflicts, ThereIsNoVerdictWhereDigitsAreNotInterchangeable) {
  const language::Form form = form_of(kSeenSingle);
  const language::Board board = board_of("2x2+odd:r1c1", 4);
  const Proof proof = prove(form, board);
  EXPECT_EQ(proof.verdict, Soundness::kUnknown);
  EXPECT_THAT(proof.reason, HasSubstr("has odd"));
  EXPECT_EQ(subsumes({&form}, {&form}, board, {}).verdict, Subsumes::kUnknown);
}

TEST(ProverConflicts, TheCommandsNameWhatTheyRefuse) {
  const auto expect_refusal = [](std::vector<std::string> command, const std::string& geometry,
                                 const std::string& words) {
    command.insert(command.end(), {"--geometry", geometry});
    const Ran ran = kempe(command, "12 . . 12\n12 . . 12\n");
    EXPECT_EQ(ran.status, 2) << command[0] << " on " << geometry;
    EXPECT_THAT(ran.err, HasSubstr(words)) << command[0] << " on " << geometry;
  };
  for (const std::vector<std::string>& command :
       std::vector<std::vector<std::string>>{{"prove", "library:x-wing"},
                                             {"subsumes", "library:x-wing", "library:x-wing"},
                                             {"systems"},
                                             {"pattern", "-"}}) {
    expect_refusal(command, "classic+cage:r1c1,r1c2:sum=3", "cage");
    expect_refusal(command, "classic+thermo:r1c1,r1c2", "thermo");
    expect_refusal(command, "samurai", "not square");
    expect_refusal(command, "graph:3:3:1-2,2-3", "graphs");
  }
  expect_refusal({"systems"}, "classic+anti-knight", "anti-knight");
  expect_refusal({"pattern", "-"}, "classic+anti-knight", "anti-knight");
}

}  // namespace
}  // namespace kempe::test
