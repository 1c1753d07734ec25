#pragma once

#include <cassert>
#include <cstddef>
#include <span>
#include <vector>

namespace kempe::explainer {

// A list for each of the numbers from 0, written one after the other into memory that is kept for the next use.
template <class Item>
class Lists {
 public:
  // Forgets the lists, and gives the place for the first item. The caller writes at most `items` of them.
  Item* restart(std::size_t lists, std::size_t items) {
    ends_.resize(lists + 1);
    if (items_.size() <= items) items_.resize(items + 1);
    return items_.data();
  }
  // Lists are closed in order, each with the place after its last item.
  void close(int list, const Item* end) {
    assert(end >= items_.data() + ends_[list] && end < items_.data() + items_.size());
    ends_[list + 1] = static_cast<unsigned>(end - items_.data());
  }

  std::span<const Item> operator[](int list) const {
    return {items_.data() + ends_[list], items_.data() + ends_[list + 1]};
  }
  std::span<const Item> all() const { return {items_.data(), ends_.back()}; }

 private:
  std::vector<unsigned> ends_;
  std::vector<Item> items_;
};

}  // namespace kempe::explainer
