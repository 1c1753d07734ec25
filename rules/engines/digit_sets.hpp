#pragma once

// The sets of digits that some cells can hold if they all differ. A family of sets is a bit for each set, so one shift
// adds a digit to all of them at once.

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "kempe/core/types.hpp"

namespace kempe {

class DigitSets {
 public:
  static constexpr int kMostDigits = 16;
  using Set = unsigned;  // a bit for each digit

  // Starts again with these cells, of a grid of `size` digits.
  void fill(int size, std::span<const DigitSet> cells);

  template <class Visit>
  void for_each(const Visit& visit) const {
    const Word* const last = layer(cells_);
    for (std::size_t word = 0; word < words_; ++word) {
      for (Word rest = last[word]; rest != 0; rest &= rest - 1)
        visit(static_cast<Set>(64 * word + std::countr_zero(rest)));
    }
  }
  void erase(Set set) { layer(cells_)[set / 64] &= ~(Word{1} << (set % 64)); }

  // Leaves the same cells those digits by which they hold one of the sets that are left.
  void narrow(std::span<DigitSet> cells);

  // Counting from 1.
  static int sum_of(Set set) { return kSumsOfByte[set % 256] + kSumsOfByte[set / 256] + 8 * std::popcount(set / 256); }
  static DigitSet digits_of(Set set) { return std::bit_cast<DigitSet>(std::uint64_t{set}); }

 private:
  static constexpr auto kSumsOfByte = [] {
    std::array<int, 256> sums{};
    for (unsigned set = 1; set < sums.size(); ++set) sums[set] = sums[set & (set - 1)] + std::countr_zero(set) + 1;
    return sums;
  }();

  using Word = std::uint64_t;

  // The sets that so many of the first cells can hold.
  Word* layer(std::size_t cells) { return layers_.data() + cells * words_; }
  const Word* layer(std::size_t cells) const { return layers_.data() + cells * words_; }

  std::size_t words_ = 0;
  std::size_t cells_ = 0;
  std::vector<Word> layers_;
};

}  // namespace kempe
