#pragma once

#include <bit>
#include <cstdint>
#include <iterator>
#include <utility>

namespace kempe {

// Seeded random numbers that are the same on every platform, which the distributions of <random> and std::shuffle are
// not. The generator is SplitMix64 (Steele, Lea and Flood, 2014). It is no source of secrets.
//
// C++ leaves the order of a call's arguments open, so draw at most one number in an expression.
class Random {
 public:
  // Each index gives a stream of its own. Give each piece of parallel work its index, and no thread's order matters.
  constexpr explicit Random(std::uint64_t seed, std::uint64_t index = 0)
      : state_(mixed(mixed(seed + kStep) ^ std::rotl(mixed(index), 32))) {}

  constexpr std::uint64_t next() { return mixed(state_ += kStep); }

  // One of 0 to count - 1, each as likely. `count` is above 0.
  constexpr int below(int count) {
    // Lemire's method: the high half of a product, drawn again in the few cases that would favour some results.
    const auto range = static_cast<std::uint32_t>(count);
    for (;;) {
      const std::uint64_t product = (next() >> 32U) * range;
      const auto low = static_cast<std::uint32_t>(product);
      if (low >= range || low >= (0U - range) % range) return static_cast<int>(product >> 32U);
    }
  }

  // At least 0 and below 1.
  constexpr double unit() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  template <class List>
  constexpr void shuffle(List& list) {
    for (int rest = static_cast<int>(std::size(list)); rest > 1; --rest) {
      using std::swap;
      swap(list[rest - 1], list[below(rest)]);
    }
  }

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;

  static constexpr std::uint64_t mixed(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace kempe
