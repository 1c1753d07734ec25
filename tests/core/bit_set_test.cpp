#include "kempe/core/bit_set.hpp"

#include <set>

#include <gtest/gtest.h>

#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

template <class Set>
void expect_same_as_standard_set() {
  Random random(1);
  Set set;
  std::set<int> plain;
  for (int round = 0; round < 2000; ++round) {
    const int member = random.below(Set::kCapacity);
    if (round % 3 == 0) {
      set.erase(member);
      plain.erase(member);
    } else {
      set.insert(member);
      plain.insert(member);
    }
    ASSERT_EQ(set.list(), std::vector(plain.begin(), plain.end()));
    ASSERT_EQ(set.size(), std::ssize(plain));
    if (plain.empty()) continue;
    ASSERT_EQ(set.back(), *plain.rbegin());
    ASSERT_EQ((set & Set::below(member)).size(), std::distance(plain.begin(), plain.lower_bound(member)));
    ASSERT_EQ((set - Set::below(member)).size(), std::distance(plain.lower_bound(member), plain.end()));
  }
}

TEST(BitSet, AgreesWithAStandardSetAtEveryWidth) {
  expect_same_as_standard_set<DigitSet>();
  expect_same_as_standard_set<NarrowCells>();
  expect_same_as_standard_set<WideCells>();
}

}  // namespace
}  // namespace kempe::test
