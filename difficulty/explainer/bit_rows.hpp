#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace kempe::explainer {

// Sets of numbers, one a row, as wide as the net or the trail at hand needs.
class BitRows {
 public:
  using Word = std::uint64_t;

  void reset(std::size_t rows, std::size_t columns) {
    width_ = (columns + 63) / 64;
    words_.assign(rows * width_, 0);
  }

  std::size_t width() const { return width_; }
  Word* operator[](std::size_t row) { return words_.data() + row * width_; }
  const Word* operator[](std::size_t row) const { return words_.data() + row * width_; }

  bool contains(std::size_t row, unsigned column) const {
    return (((*this)[row][column / 64] >> (column % 64)) & 1U) != 0;
  }
  void insert(std::size_t row, unsigned column) { (*this)[row][column / 64] |= Word{1} << (column % 64); }
  void erase(std::size_t row, unsigned column) { (*this)[row][column / 64] &= ~(Word{1} << (column % 64)); }
  // `from` is a row of the same width.
  void add(std::size_t row, const Word* from) {
    Word* to = (*this)[row];
    for (std::size_t i = 0, width = width_; i < width; ++i) to[i] |= from[i];
  }
  bool meets(std::size_t row, const Word* other) const {
    Word shared = 0;
    for (std::size_t i = 0; i < width_; ++i) shared |= (*this)[row][i] & other[i];
    return shared != 0;
  }
  int count(std::size_t row) const {
    int total = 0;
    for (std::size_t i = 0; i < width_; ++i) total += std::popcount((*this)[row][i]);
    return total;
  }
  // Visits the members that the row shares with `mask`.
  template <class Visit>
  void each(std::size_t row, const Word* mask, Visit visit) const {
    for (std::size_t i = 0; i < width_; ++i) {
      for (Word rest = (*this)[row][i] & mask[i]; rest != 0; rest &= rest - 1) {
        visit(static_cast<int>(64 * i) + std::countr_zero(rest));
      }
    }
  }

  bool operator==(const BitRows&) const = default;

 private:
  std::size_t width_ = 0;
  std::vector<Word> words_;
};

}  // namespace kempe::explainer
