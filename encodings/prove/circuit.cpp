#include "kempe/encodings/prove/circuit.hpp"

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <iterator>
#include <utility>

#include "kempe/core/sort_unique.hpp"

namespace kempe {

Circuit::Circuit(const Deadline& deadline) : poll_(deadline), names_{"always"}, clauses_{{kTrue}} {}

Bit Circuit::input(std::string name) {
  names_.push_back(std::move(name));
  return static_cast<Bit>(names_.size());
}

Bit Circuit::all_of(Bits bits) {
  poll_.tick();
  if (std::ranges::find(bits, kFalse) != bits.end()) return kFalse;
  std::erase(bits, kTrue);
  sort_unique(bits);
  if (bits.size() <= 1) return bits.empty() ? kTrue : bits.front();
  const auto [known, is_new] = gates_.try_emplace(bits, 0);
  if (!is_new) return known->second;
  const Bit gate = known->second = input();
  Bits backwards = {gate};
  for (const Bit bit : bits) {
    clauses_.push_back({-gate, bit});
    backwards.push_back(-bit);
  }
  clauses_.push_back(std::move(backwards));
  return gate;
}

Bit Circuit::any_of(Bits bits) {
  for (Bit& bit : bits) bit = -bit;
  return -all_of(std::move(bits));
}

Bits Circuit::tally(const Bits& bits, int most) {
  assert(most >= 0);
  Bits reached(most + 1, kFalse);
  reached[0] = kTrue;
  for (const Bit bit : bits) {
    for (int count = most; count > 0; --count) reached[count] = either(reached[count], both(reached[count - 1], bit));
  }
  return reached;
}

void Circuit::require(Bits clause) {
  poll_.tick();
  if (std::ranges::find(clause, kTrue) != clause.end()) return;
  std::erase(clause, kFalse);
  clauses_.push_back(clause.empty() ? Bits{kFalse} : std::move(clause));
}

void Circuit::require_exactly(const Bits& bits, int count) {
  constexpr std::size_t kMostForPairs = 16;
  if (count > std::ssize(bits)) return require({});
  if (count == 1) require(bits);
  if (count == 1 && bits.size() <= kMostForPairs) {
    for (std::size_t i = 0; i < bits.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) require({-bits[i], -bits[j]});
    }
    return;
  }
  const Bits reached = tally(bits, count + 1);
  require({reached[count]});
  require({-reached[count + 1]});
}

void Circuit::require_no_smaller(const Bits& first, const Bits& second) {
  assert(first.size() == second.size());
  Bit equal_so_far = kTrue;
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (first[i] == second[i]) continue;
    const Bit still_equal = input();
    require({-equal_so_far, first[i], -second[i]});
    require({-equal_so_far, first[i], still_equal});
    require({-equal_so_far, -second[i], still_equal});
    equal_so_far = still_equal;
  }
}

}  // namespace kempe
