#include "kempe/rules/engines/digit_sets.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace kempe {
namespace {

// A set's first six digits choose its bit in a word, and the others choose the word.
constexpr int kDigitsInWord = 6;
constexpr std::array<std::uint64_t, kDigitsInWord> kSetsWithout = {0x5555555555555555, 0x3333333333333333,
                                                                   0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF,
                                                                   0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};

}  // namespace

void DigitSets::fill(int size, std::span<const DigitSet> cells) {
  assert(size <= kMostDigits);
  words_ = std::size_t{1} << std::max(size - kDigitsInWord, 0);
  cells_ = cells.size();
  layers_.assign((cells_ + 1) * words_, 0);
  layer(0)[0] = 1;
  for (std::size_t cell = 0; cell < cells_; ++cell) {
    const Word* const from = layer(cell);
    Word* const to = layer(cell + 1);
    for (std::size_t word = 0; word < words_; ++word) {
      if (from[word] == 0) continue;
      for (const Digit digit : cells[cell]) {
        if (digit < kDigitsInWord) {
          to[word] |= (from[word] & kSetsWithout[digit]) << (1U << digit);
        } else if (const std::size_t step = std::size_t{1} << (digit - kDigitsInWord); (word & step) == 0) {
          to[word + step] |= from[word];
        }
      }
    }
  }
}

void DigitSets::narrow(std::span<DigitSet> cells) {
  for (std::size_t cell = cells_; cell-- > 0;) {
    Word* const from = layer(cell);
    const Word* const to = layer(cell + 1);
    DigitSet used;
    for (std::size_t word = 0; word < words_; ++word) {
      if (from[word] == 0) continue;
      Word kept = 0;
      for (const Digit digit : cells[cell]) {
        Word leading = 0;
        if (digit < kDigitsInWord) {
          leading = (to[word] >> (1U << digit)) & kSetsWithout[digit];
        } else if (const std::size_t step = std::size_t{1} << (digit - kDigitsInWord); (word & step) == 0) {
          leading = to[word + step];
        }
        if ((leading & from[word]) != 0) used.insert(digit);
        kept |= leading;
      }
      from[word] &= kept;
    }
    cells[cell] = used;
  }
}

}  // namespace kempe
