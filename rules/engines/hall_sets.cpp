// Match each item to an option, and let an item reach the items that hold its other options. What an item reaches is
// the smallest Hall set that holds it (Dulmage and Mendelsohn), so sets of every size cost one matching and one
// closure. Both run for each house of each position, hence single words in place of a graph.

#include "kempe/rules/engines/hall_sets.hpp"

#include <algorithm>
#include <array>

namespace kempe {
namespace {

using Set = BitSet<1>;

class Matching {
 public:
  explicit Matching(std::span<const Set> options) : options_(options) {}

  bool add(int item) {
    Set tried;
    return augment(item, tried);
  }
  const Set& taken() const { return taken_; }
  int holder(int option) const { return holder_[option]; }

 private:
  bool augment(int item, Set& tried) {
    if (const Set spare = options_[item] - taken_; spare.any()) {
      taken_.insert(spare.front());
      holder_[spare.front()] = item;
      return true;
    }
    for (const int option : options_[item]) {
      if (tried.contains(option)) continue;
      tried.insert(option);
      if (!augment(holder_[option], tried)) continue;
      holder_[option] = item;
      return true;
    }
    return false;
  }

  std::span<const Set> options_;
  Set taken_;
  std::array<int, kMaxSize> holder_{};
};

}  // namespace

std::vector<HallSet> hall_sets(std::span<const Set> options) {
  Matching matching(options);
  Set items;
  for (int item = 0; item < std::ssize(options); ++item) {
    if (options[item].empty()) continue;
    if (!matching.add(item)) return {};
    items.insert(item);
  }
  std::array<Set, kMaxSize> reach{};  // the options of all the items that an item reaches
  std::ranges::copy(options, reach.begin());
  for (const int option : matching.taken()) {
    for (const int item : items) {
      if (reach[item].contains(option)) reach[item] |= reach[matching.holder(option)];
    }
  }
  std::vector<HallSet> sets;
  for (const int item : items) {
    if (!reach[item].within(matching.taken())) continue;
    HallSet set{{}, reach[item]};
    Set own;  // the options that no smaller set uses up
    for (const int option : set.options) {
      set.items.insert(matching.holder(option));
      if (reach[matching.holder(option)] == set.options) own.insert(option);
    }
    const bool acts = std::ranges::any_of(items - set.items, [&](int other) { return options[other].meets(own); });
    if (acts && matching.holder(own.front()) == item) sets.push_back(set);
  }
  return sets;
}

}  // namespace kempe
