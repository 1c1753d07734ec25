// The choice of a cell to branch on. lanes.cpp includes this once for each instruction set.
//
// Of the cells with the fewest candidates it takes the one whose digits occur in most peers. A peer with two candidates
// counts three times, since the branch may fill it. On hard puzzles this needs about a third of the branches that the
// first such cell would.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

#include "kempe/search/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace kempe::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A node as sets of cells. Here a vector runs along the cells of one position.
class Choice {
 public:
  HWY_INLINE explicit Choice(const Node& node) : node_(node) {
    // Bytes give twice as many cells a test, so the ninth digit moves in with the count.
    alignas(32) Bytes first_eight;
    alignas(32) Bytes rest;
    const hn::CappedTag<LaneMarks, 16> words;
    const hn::Rebind<std::uint8_t, decltype(words)> bytes;
    HWY_UNROLL(6)
    for (std::size_t i = 0; i < node.marks.size(); i += hn::MaxLanes(words)) {
      const auto marks = hn::Load(words, &node.marks[i]);
      const auto second = marks & (marks - hn::Set(words, 1));
      const auto third = second & (second - hn::Set(words, 1));
      const auto flags = hn::ShiftRight<8>(marks) | hn::IfThenZeroElse(second == hn::Zero(words), hn::Set(words, 2)) |
                         hn::IfThenZeroElse(third == hn::Zero(words), hn::Set(words, 4));
      hn::Store(hn::DemoteTo(bytes, marks & hn::Set(words, 0xFF)), bytes, &first_eight[i]);
      hn::Store(hn::DemoteTo(bytes, flags), bytes, &rest[i]);
    }
    HWY_UNROLL(8)
    for (int digit = 0; digit < 8; ++digit) places_[digit] = cells_with(first_eight, 1 << digit);
    places_[8] = cells_with(rest, 1);
    open_ = cells_with(rest, 2);
    pairs_ = open_ & ~cells_with(rest, 4);
  }

  HWY_INLINE Cell best() const {
    int best = 0;
    if (pairs_ != 0) {
      for_each(pairs_, [&](Cell cell, unsigned marks) HWY_ATTR {
        const Cells same_digits = places_[__builtin_ctz(marks)] | places_[__builtin_ctz(marks & (marks - 1))];
        best = std::max(best, merit(cell, same_digits));
      });
    } else {
      for_each(open_, [&](Cell cell, unsigned marks) HWY_ATTR {
        Cells same_digits = 0;
        for (unsigned rest = marks; rest != 0; rest &= rest - 1) same_digits |= places_[std::countr_zero(rest)];
        best = std::max(best, (9 - std::popcount(marks)) << 16 | merit(cell, same_digits));
      });
    }
    return best & 0xFF;
  }

 private:
  using Bytes = std::array<std::uint8_t, sizeof(Node::marks) / sizeof(LaneMarks)>;
  __extension__ using Cells = unsigned __int128;

  static constexpr std::array<Cells, kNineCells> kPeers = [] {
    std::array<Cells, kNineCells> peers{};
    for (Cell one = 0; one < kNineCells; ++one) {
      for (Cell other = 0; other < kNineCells; ++other) {
        const bool share_block = one / 27 == other / 27 && one % 9 / 3 == other % 9 / 3;
        if (one != other && (share_block || one / 9 == other / 9 || one % 9 == other % 9))
          peers[one] |= Cells{1} << other;
      }
    }
    return peers;
  }();

  static HWY_INLINE Cells cells_with(const Bytes& flags, int flag) {
    const hn::CappedTag<std::uint8_t, 32> bytes;
    Cells cells = 0;
    HWY_UNROLL(6)
    for (std::size_t i = 0; i < flags.size(); i += hn::MaxLanes(bytes)) {
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(bytes, hn::TestBit(hn::Load(bytes, &flags[i]), hn::Set(bytes, flag)), bits.data());
      cells |= Cells{bits[0] | bits[1] << 8U | bits[2] << 16U | std::uint32_t{bits[3]} << 24U} << i;
    }
    return cells;
  }

  static HWY_INLINE int size_of(Cells cells) {
    return std::popcount(static_cast<std::uint64_t>(cells)) + std::popcount(static_cast<std::uint64_t>(cells >> 64));
  }

  template <class Visit>
  HWY_INLINE void for_each(Cells cells, const Visit& visit) const {
    // A word at a time, which keeps the chain from one cell to the next short.
    HWY_UNROLL(2)
    for (int first = 0; first < kNineCells; first += 64) {
      for (auto word = static_cast<std::uint64_t>(cells >> first); word != 0; word &= word - 1) {
        const Cell cell = first + std::countr_zero(word);
        visit(cell, node_.marks[cell]);
      }
    }
  }

  // The cell is in the low byte, so that the greatest merit names it.
  HWY_INLINE int merit(Cell cell, Cells same_digits) const {
    const Cells seen = same_digits & kPeers[cell];
    return (size_of(seen) + 2 * size_of(seen & pairs_)) << 8 | cell;
  }

  const Node& node_;
  std::array<Cells, 9> places_;
  Cells open_;
  Cells pairs_;
};

inline Cell choose(const Node& node) { return Choice(node).best(); }

}  // namespace kempe::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
