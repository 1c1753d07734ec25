#pragma once

#include <span>
#include <vector>

#include "kempe/core/types.hpp"

namespace kempe {

// n items that have only n options between them, and so use them up.
struct HallSet {
  BitSet<1> items;
  BitSet<1> options;
  bool operator==(const HallSet&) const = default;
};

// Every such set that takes an option from another item in a way that no smaller one within it does, and is not a mere
// union of smaller ones. Item i has options[i], and an item without options takes no part. There are none if the items
// cannot all have different options.
std::vector<HallSet> hall_sets(std::span<const BitSet<1>> options);

}  // namespace kempe
