// Propagation in all lanes at once, without a branch. lanes.cpp includes this once for each instruction set.
//
// A triad is the three cells that a block shares with a row or a column. In a band, a digit takes one triad from each
// row and each block, so it can be in a triad only if the other two blocks can take the other two rows, one way round
// or the other. That one test is pointing and claiming together, and it turns a single in a line into a single in a
// block. So all else is done within a block. Triads as the unit of propagation are the idea of Tom Dillon's tdoku.

#include <array>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

#include "kempe/search/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace kempe::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Works on the lanes that one vector holds. The loops over cells are unrolled to keep their vectors in registers.
class Sweep {
 public:
  using Tag = hn::CappedTag<LaneMarks, kLanes>;
  static constexpr std::size_t kWidth = hn::MaxLanes(Tag());

  HWY_INLINE Sweep(Lanes& lanes, std::size_t first) : lanes_(lanes), first_(first) {}

  HWY_INLINE void run(Swept& swept) {
    for (int block = 1; block < 9; ++block) note_triads(block, load(block));
    // Each block sees what the ones before it have just found.
    for (int block = 0; block < 9; ++block) visit(block);
    for (int band = 0; band < 3; ++band) {
      HWY_UNROLL(9)
      for (int i = 0; i < 3; ++i) {
        everywhere_ &= rows_[3 * band][i] | rows_[3 * band + 1][i] | rows_[3 * band + 2][i];
        everywhere_ &= columns_[band][i] | columns_[band + 3][i] | columns_[band + 6][i];
      }
    }

    // A lane is solved if no cell has two digits and no house lacks one, however it came to that.
    const LaneSet alive =
        lanes_where(((everywhere_ ^ all(kAllMarks)) | clashes_) == all(0)) & ~lanes_where(least_ == all(0));
    const LaneSet filled = lanes_where(spare_ == all(0));
    LaneMarks* const sums = &lanes_.sums[first_];
    swept.dead |= (((1U << kWidth) - 1) << first_) & ~alive;
    swept.solved |= alive & filled;
    swept.stalled |= alive & ~filled & lanes_where(sum_ == hn::Load(Tag(), sums));
    hn::Store(sum_, Tag(), sums);
  }

 private:
  using Vector = hn::Vec<Tag>;
  using Block = std::array<Vector, 9>;
  using Triads = std::array<Vector, 3>;  // the digits that each of a block's rows, or columns, can hold

  static HWY_INLINE Vector all(LaneMarks marks) { return hn::Set(Tag(), marks); }

  HWY_INLINE LaneSet lanes_where(hn::Mask<Tag> mask) const {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Tag(), mask, bytes.data());
    return (bytes[0] | LaneSet{bytes[1]} << 8) << first_;
  }

  HWY_INLINE LaneMarks* place_of(int block, int i) const {
    static constexpr std::array<std::size_t, 9> kCorners = {0, 3, 6, 27, 30, 33, 54, 57, 60};
    return &lanes_.marks[kCorners[block] + i / 3 * 9 + i % 3][first_];
  }

  HWY_INLINE Block load(int block) const {
    Block cells;
    HWY_UNROLL(9)
    for (int i = 0; i < 9; ++i) cells[i] = hn::Load(Tag(), place_of(block, i));
    return cells;
  }

  HWY_INLINE void note_triads(int block, const Block& cells) {
    HWY_UNROLL(9)
    for (int i = 0; i < 3; ++i) {
      rows_[block][i] = cells[3 * i] | cells[3 * i + 1] | cells[3 * i + 2];
      columns_[block][i] = cells[i] | cells[i + 3] | cells[i + 6];
    }
  }

  // What the other two blocks of a band leave to each triad of the third.
  static HWY_INLINE Triads left_by(const Triads& one, const Triads& other) {
    return {(one[1] & other[2]) | (one[2] & other[1]), (one[0] & other[2]) | (one[2] & other[0]),
            (one[0] & other[1]) | (one[1] & other[0])};
  }

  HWY_INLINE void visit(int block) {
    static constexpr std::array<std::uint8_t, 9> kRight = {1, 2, 0, 4, 5, 3, 7, 8, 6};
    static constexpr std::array<std::uint8_t, 9> kBelow = {3, 4, 5, 6, 7, 8, 0, 1, 2};
    const Triads rows = left_by(rows_[kRight[block]], rows_[kRight[kRight[block]]]);
    const Triads columns = left_by(columns_[kBelow[block]], columns_[kBelow[kBelow[block]]]);
    Block cells = load(block);
    HWY_UNROLL(9)
    for (int i = 0; i < 9; ++i) cells[i] &= rows[i / 3] & columns[i % 3];
    apply_naked_singles(cells);
    apply_hidden_singles(cells);
    HWY_UNROLL(9)
    for (int i = 0; i < 9; ++i) {
      least_ = hn::Min(least_, cells[i]);
      sum_ = sum_ + cells[i];
      hn::Store(cells[i], Tag(), place_of(block, i));
    }
    note_triads(block, cells);
  }

  HWY_INLINE void apply_naked_singles(Block& cells) {
    Block singles;
    Vector taken = all(0);
    Vector total = all(0);
    HWY_UNROLL(9)
    for (int i = 0; i < 9; ++i) {
      const Vector beyond_first = cells[i] & (cells[i] + all(-1));
      singles[i] = hn::IfThenElseZero(beyond_first == all(0), cells[i]);
      spare_ |= beyond_first;
      taken |= singles[i];
      total = total + singles[i];
    }
    // Two equal singles would stay, and leave the other cells a digit too many, which only search could show.
    clashes_ |= total ^ taken;
    HWY_UNROLL(9)
    for (int i = 0; i < 9; ++i) cells[i] = hn::AndNot(taken, cells[i]) | singles[i];
  }

  HWY_INLINE void apply_hidden_singles(Block& cells) {
    Vector once = cells[0];
    Vector twice = all(0);
    HWY_UNROLL(9)
    for (int i = 1; i < 9; ++i) {
      twice |= once & cells[i];
      once |= cells[i];
    }
    everywhere_ &= once;
    HWY_UNROLL(9)
    for (int i = 0; i < 9; ++i) {
      // A cell that two digits need keeps the lower, and the next sweep misses the other.
      const Vector needed = hn::AndNot(twice, cells[i]);
      cells[i] = hn::IfThenElse(needed == all(0), cells[i], needed & (all(0) - needed));
    }
  }

  Lanes& lanes_;
  std::size_t first_;
  std::array<Triads, 9> rows_;
  std::array<Triads, 9> columns_;
  Vector everywhere_ = all(kAllMarks);  // the digits with a place in every house
  Vector least_ = all(kAllMarks);       // 0 if a cell is empty
  Vector clashes_ = all(0);             // 0 if no block has two equal singles
  Vector spare_ = all(0);               // 0 if no cell has two candidates
  Vector sum_ = all(0);
};

inline Swept sweep(Lanes& lanes, LaneSet busy) {
  Swept swept;
  for (std::size_t first = 0; first < kLanes; first += Sweep::kWidth) {
    if ((busy >> first) % (1U << Sweep::kWidth) != 0) Sweep(lanes, first).run(swept);
  }
  return {swept.dead & busy, swept.solved & busy, swept.stalled & busy};
}

}  // namespace kempe::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
