#include "kempe/core/random.hpp"

#include <map>
#include <set>
#include <vector>

#include <gtest/gtest.h>

namespace kempe::test {
namespace {

// Published seeds depend on these. A separate implementation in Python gave them.
TEST(Random, GivesFixedNumbers) {
  Random random(1, 2);
  EXPECT_EQ(random.next(), 0x604aab29d59c7550U);
  EXPECT_EQ(random.below(1000), 822);
  EXPECT_EQ(random.unit(), 0x1.742cd89711ce0p-2);
}

TEST(Random, KeepsStreamsApart) {
  std::set<std::uint64_t> numbers;
  for (int seed = 0; seed < 30; ++seed) {
    for (int index = 0; index < 30; ++index) {
      Random random(seed, index);
      for (int draw = 0; draw < 10; ++draw) numbers.insert(random.next());
    }
  }
  EXPECT_EQ(numbers.size(), 9000);
}

TEST(Random, ShufflesEvenly) {
  Random random(3);
  std::map<std::vector<int>, int> counts;
  for (int round = 0; round < 24000; ++round) {
    std::vector<int> list = {0, 1, 2, 3};
    random.shuffle(list);
    ++counts[list];
  }
  EXPECT_EQ(counts.size(), 24);
  for (const auto& [list, count] : counts) EXPECT_NEAR(count, 1000, 130);
}

}  // namespace
}  // namespace kempe::test
