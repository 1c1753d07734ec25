// Each harness on its samples, and on seeded damage to them.

#include "fuzz/harness.hpp"

#include <gtest/gtest.h>

#include "kempe/core/random.hpp"

namespace kempe::fuzz {
namespace {

// Cuts, repeats, splices and mistypes, since mere noise gets past no first line.
std::string damaged(const std::vector<std::string>& samples, Random& random) {
  const auto within = [&](const auto& list) {
    return static_cast<std::size_t>(random.below(static_cast<int>(list.size())));
  };
  std::string text = samples[within(samples)];
  for (int edits = 1 + random.below(4); edits > 0 && !text.empty(); --edits) {
    const int kind = random.below(4);
    const std::string& source = kind == 0 ? samples[within(samples)] : text;
    const std::size_t from = within(source);
    std::string piece = source.substr(from, random.below(kind < 2 ? 40 : 2));
    if (kind == 3) piece = std::string(1, static_cast<char>(random.below(256)));
    const std::size_t at = within(text);
    text.replace(at, random.below(4), piece);
  }
  return text;
}

void exercise(const Harness& harness) {
  for (const std::string& sample : harness.samples) EXPECT_TRUE(harness.read(sample)) << sample;
  constexpr int kRounds = 1500;
  int accepted = 0;
  for (int round = 0; round < kRounds; ++round) {
    Random random(1, round);
    const std::string text = damaged(harness.samples, random);
    EXPECT_NO_THROW(accepted += harness.read(text) ? 1 : 0) << testing::PrintToString(text);
  }
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, kRounds);
}

TEST(Damaged, Definitions) { exercise(definitions()); }
TEST(Damaged, Diagrams) { exercise(diagrams()); }
TEST(Damaged, Puzzles) { exercise(puzzles()); }
TEST(Damaged, Rules) { exercise(rules()); }
TEST(Damaged, Steps) { exercise(steps()); }
TEST(Damaged, Tables) { exercise(tables()); }

}  // namespace
}  // namespace kempe::fuzz
