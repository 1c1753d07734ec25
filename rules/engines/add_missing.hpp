#pragma once

#include <algorithm>
#include <vector>

namespace kempe {

// Adds those items to the list that it lacks, in their order.
template <class Item>
void add_missing(std::vector<Item>& list, const std::vector<Item>& more) {
  for (const Item& item : more) {
    if (std::ranges::find(list, item) == list.end()) list.push_back(item);
  }
}

}  // namespace kempe
