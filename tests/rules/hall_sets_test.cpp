#include "kempe/rules/engines/hall_sets.hpp"

#include <algorithm>

#include <gtest/gtest.h>

#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using Set = BitSet<1>;

// What the sets take from the other items, as one set of options for each item.
std::vector<Set> taken_by(const std::vector<HallSet>& sets, const std::vector<Set>& options) {
  std::vector<Set> taken(options.size());
  for (const HallSet& set : sets) {
    for (const int item : Set::below(static_cast<int>(options.size())) - set.items)
      taken[item] |= options[item] & set.options;
  }
  return taken;
}

TEST(HallSets, RemoveWhatTryingEverySubsetRemoves) {
  constexpr int kItems = 8;
  Random random(1);
  int removals = 0;
  for (int round = 0; round < 500; ++round) {
    std::vector<Set> options;
    for (const int own : shuffled(random, kItems))
      options.push_back(Set::of({own, random.below(kItems), random.below(kItems)}));
    std::vector<HallSet> plain;
    for (unsigned bits = 1; bits < 1U << kItems; ++bits) {
      HallSet set;
      for (int item = 0; item < kItems; ++item) {
        if ((bits >> item & 1U) != 0) set = {set.items.with(item), set.options | options[item]};
      }
      if (set.items.size() == set.options.size()) plain.push_back(set);
    }
    const std::vector<HallSet> found = hall_sets(options);
    for (const HallSet& set : found) ASSERT_NE(std::ranges::find(plain, set), plain.end());
    ASSERT_EQ(taken_by(found, options), taken_by(plain, options));
    removals += static_cast<int>(found.size());
  }
  EXPECT_GT(removals, 100);
}

}  // namespace
}  // namespace kempe::test
