#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace kempe {

// Rows of bits in one allocation, for searches that strike off a whole row of neighbours at once.
class BitMatrix {
 public:
  // Where a member takes one, it must be of a matrix with as many columns.
  using Row = std::span<const std::uint64_t>;

  BitMatrix() = default;
  BitMatrix(std::size_t rows, std::size_t columns) { reset(rows, columns); }

  // Clears it and gives it a new size, in the memory that it has.
  void reset(std::size_t rows, std::size_t columns) {
    width_ = (columns + 63) / 64;
    words_.assign(rows * width_, 0);
  }
  void clear() { std::ranges::fill(words_, 0); }

  Row row(std::size_t index) const { return {words_.data() + start_of(index), width_}; }
  bool contains(std::size_t index, std::size_t column) const {
    assert(column / 64 < width_);
    return ((words_[start_of(index) + column / 64] >> column % 64) & 1U) != 0;
  }
  int count(std::size_t index) const {
    int total = 0;
    for (const std::uint64_t word : row(index)) total += std::popcount(word);
    return total;
  }

  // Returns whether the bit is new.
  bool set(std::size_t index, std::size_t column) {
    assert(column / 64 < width_);
    std::uint64_t& word = words_[start_of(index) + column / 64];
    const std::uint64_t bit = std::uint64_t{1} << column % 64;
    const bool is_new = (word & bit) == 0;
    word |= bit;
    return is_new;
  }
  // Sets all that `other` has.
  void add(std::size_t index, Row other) {
    assert(other.size() == width_);
    std::uint64_t* const own = words_.data() + start_of(index);
    for (std::size_t i = 0; i < other.size(); ++i) own[i] |= other[i];
  }

  bool covers(std::size_t index, Row other) const {
    assert(other.size() == width_);
    std::uint64_t missing = 0;
    for (std::size_t i = 0; i < width_; ++i) missing |= other[i] & ~words_[start_of(index) + i];
    return missing == 0;
  }
  bool meets(std::size_t index, Row other) const {
    assert(other.size() == width_);
    std::uint64_t shared = 0;
    for (std::size_t i = 0; i < width_; ++i) shared |= other[i] & words_[start_of(index) + i];
    return shared != 0;
  }

  template <class Visit>
  void for_each(std::size_t index, const Visit& visit) const {
    for (std::size_t i = 0; i < width_; ++i) for_each_bit(i, words_[start_of(index) + i], visit);
  }
  // Visits the columns that `other` has and the row lacks.
  template <class Visit>
  void for_each_missing(std::size_t index, Row other, const Visit& visit) const {
    assert(other.size() == width_);
    for (std::size_t i = 0; i < width_; ++i) for_each_bit(i, other[i] & ~words_[start_of(index) + i], visit);
  }
  // Visits the columns that both have.
  template <class Visit>
  void for_each_shared(std::size_t index, Row other, const Visit& visit) const {
    assert(other.size() == width_);
    for (std::size_t i = 0; i < width_; ++i) for_each_bit(i, other[i] & words_[start_of(index) + i], visit);
  }

  bool operator==(const BitMatrix&) const = default;

 private:
  std::size_t start_of(std::size_t index) const {
    assert((index + 1) * width_ <= words_.size());
    return index * width_;
  }
  template <class Visit>
  static void for_each_bit(std::size_t word, std::uint64_t bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) visit(static_cast<int>(64 * word) + std::countr_zero(bits));
  }

  std::size_t width_ = 0;  // in words
  std::vector<std::uint64_t> words_;
};

}  // namespace kempe
