#include "support/witnesses.hpp"

#include <algorithm>

#include <gtest/gtest.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/exact/library_line.hpp"
#include "kempe/solver/solver.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

// Once the conclusion is drawn, the rule must not offer it again.
TEST(SlowWitnesses, ShowEachRuleFiringAndThenResting) {
  int witnesses = 0;
  for (const std::string& line : lines_of(read_file(source_path("tests/rules/witnesses.txt")))) {
    if (line.starts_with('#')) continue;
    ++witnesses;
    const std::vector<std::string_view> fields = split(line, ":");
    const std::string rule(fields[1]);
    Position position = position_of(line);
    const Step listed{.place = read_library_candidates(fields[6], position.geometry()),
                      .remove = read_library_candidates(fields[5], position.geometry())};
    const auto is_listed = [&](const Step& step) {
      return step.remove == listed.remove && step.place == listed.place &&
             std::ssize(step.truths) <= parse_int(fields[2]);
    };
    EXPECT_TRUE(std::ranges::any_of(proved_steps(position, rule), is_listed)) << line;
    position.apply(listed);
    EXPECT_TRUE(std::ranges::none_of(proved_steps(position, rule), is_listed)) << line;
  }
  EXPECT_GE(witnesses, std::ranges::count_if(registry(), suits_classic));
}

TEST(SlowForcing, NestsAsDeepAsThePuzzleNeeds) {
  const Position loki =
      position_of("57....9..........8.1.........168..42...1.28.9..2.9416.....26....6.9.82.4...41.6..");
  EXPECT_FALSE(fixpoint(loki, "basics,forcing-net,nested-forcing-net").is_complete());
  EXPECT_EQ(Solver({select_rules("basics,forcing,-search")}).solve(loki).status, Status::kSolved);
  EXPECT_TRUE(fixpoint(loki, "basics,tridagon,forcing-net").is_complete());
}

}  // namespace
}  // namespace kempe::test
