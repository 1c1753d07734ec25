#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace kempe {

// Rows of bits in one allocation, for searches that strike off a whole row of neighbours at once.
class BitMatrix {
 public:
  using Row = std::span<const std::uint64_t>;

  BitMatrix() = default;
  BitMatrix(std::size_t rows, std::size_t columns) : width_((columns + 63) / 64), words_(rows * width_) {}

  Row row(std::size_t index) const { return {words_.data() + index * width_, width_}; }
  void clear() { std::ranges::fill(words_, 0); }

  // Returns whether the bit is new.
  bool set(std::size_t index, std::size_t column) {
    std::uint64_t& word = words_[index * width_ + column / 64];
    const std::uint64_t bit = std::uint64_t{1} << column % 64;
    const bool is_new = (word & bit) == 0;
    word |= bit;
    return is_new;
  }

  bool covers(std::size_t index, Row other) const {
    std::uint64_t missing = 0;
    for (std::size_t i = 0; i < width_; ++i) missing |= other[i] & ~words_[index * width_ + i];
    return missing == 0;
  }

  // Visits the columns that `other` has and the row lacks.
  template <class Visit>
  void for_each_missing(std::size_t index, Row other, const Visit& visit) const {
    for (std::size_t i = 0; i < width_; ++i) for_each_bit(i, other[i] & ~words_[index * width_ + i], visit);
  }
  template <class Visit>
  void for_each(std::size_t index, const Visit& visit) const {
    for (std::size_t i = 0; i < width_; ++i) for_each_bit(i, words_[index * width_ + i], visit);
  }

 private:
  template <class Visit>
  static void for_each_bit(std::size_t word, std::uint64_t bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) visit(static_cast<int>(64 * word) + std::countr_zero(bits));
  }

  std::size_t width_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace kempe
