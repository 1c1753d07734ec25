#pragma once

#include "kempe/difficulty/explainer/layout.hpp"

namespace kempe::explainer {

// Visits each way to add `more` of the `items` to those `chosen` so that all have exactly `size` options between them.
// The order is that of the items as binary numbers.
template <class Visit>
void each_tight_subset(const Options* options, Options items, int more, int size, Visit& visit, Options used = {},
                       Options chosen = {}) {
  if (more == 0) {
    if (used.size() == size) visit(chosen, used);
    return;
  }
  Options lower;
  for (const int item : items) {
    const Options both = used | options[item];
    if (both.size() <= size && lower.size() >= more - 1) {
      each_tight_subset(options, lower, more - 1, size, visit, both, chosen.with(item));
    }
    lower.insert(item);
  }
}

// The options of the items of a house or of a set of lines.
using OptionTable = std::array<Options, kMaxSize>;

// Fills the table, and gives the items that have from `fewest` to `most` options.
template <class OptionsOf>
Options tabulate(OptionTable& table, int count, int fewest, int most, OptionsOf options_of) {
  Options items;
  for (int item = 0; item < count; ++item) {
    table[item] = options_of(item);
    const bool fits = static_cast<unsigned>(table[item].size() - fewest) <= static_cast<unsigned>(most - fewest);
    items |= fits ? Options::of({item}) : Options{};
  }
  return items;
}

}  // namespace kempe::explainer
