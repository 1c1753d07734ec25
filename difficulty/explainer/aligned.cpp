// Aligned exclusion: list the fillings of two or three cells, and drop each that would empty a small cell that sees
// them all, an excluder. A digit in no filling goes. Explainer wants two excluders, and a third cell that is itself an
// excluder of one of the first two.
#include <array>

#include "kempe/difficulty/explainer/techniques.hpp"

namespace kempe::explainer {
namespace {

template <class Cells>
class Exclusions {
 public:
  Exclusions(const Board& board, int size, const std::vector<Options>& stalled)
      : board_(board),
        masks_(board.layout().geometry().template masks<Cells>()),
        size_(size),
        excluder_digits_(board.layout().cell_count()) {
    for (Cell cell = 0; cell < board.layout().cell_count(); ++cell) {
      const DigitSet digits = board.digits(cell);
      if (digits.empty()) continue;
      open_.insert(cell);
      if (digits.size() <= size) small_.insert(cell);
      if (stalled.empty() || stalled[cell] != digits) changed_.insert(cell);
    }
  }

  Candidates find() {
    Cells earlier;
    for (const Cell second : open_) {
      const Cells near = masks_.peers[second] & small_;
      if (near.size() < 2) continue;
      Cells firsts = earlier & seeing_two(near);
      if (size_ == 2 && !changed_.contains(second)) {
        Cells affected = changed_;
        for (const Cell excluder : near& changed_) affected |= masks_.peers[excluder];
        firsts &= affected;
      }
      for (const Cell first : firsts) {
        if (try_pair(first, second, masks_.peers[first] & near)) return removals_;
      }
      earlier.insert(second);
    }
    return {};
  }

 private:
  Cells seeing_two(const Cells& excluders) const {
    Cells once;
    Cells twice;
    for (const Cell excluder : excluders) {
      twice |= once & masks_.peers[excluder];
      once |= masks_.peers[excluder];
    }
    return twice;
  }

  bool try_pair(Cell first, Cell second, const Cells& excluders) {
    if (size_ == 2) return try_cells({first, second, kNoCell}, excluders);
    const bool is_new = changed_.contains(first) || changed_.contains(second);
    Cells thirds = (is_new || excluders.meets(changed_) ? small_ : small_ & changed_).without(first).without(second);
    if (small_.contains(second)) {
      // These three have been tried with `second` as the third.
      const Cells earlier = Cells::below(second);
      thirds -= masks_.peers[second].contains(first) ? earlier : earlier & masks_.peers[second];
    }
    thirds &= masks_.peers[first] | masks_.peers[second];
    if (thirds.empty()) return false;
    thirds &= seeing_two(excluders);
    for (const Cells& part : {thirds & masks_.peers[first], thirds - masks_.peers[first]}) {
      for (const Cell third : part) {
        const Cells shared = excluders & masks_.peers[third];
        if (!is_new && !changed_.contains(third) && !shared.meets(changed_)) continue;
        if (try_cells({first, second, third}, shared)) return true;
      }
    }
    return false;
  }

  // Within one house of up to nine cells, subsets have left nothing to find. A diagonal has had no naked ones.
  bool is_in_one_house(const std::array<Cell, 3>& cells, const Cells& excluders) const {
    const Geometry& geometry = board_.layout().geometry();
    if (geometry.size() > 9) return false;
    Cells all = excluders.with(cells[1]);
    if (cells[2] != kNoCell) all.insert(cells[2]);
    for (const House house : geometry.houses_of(cells[0])) {
      if (all.within(masks_.houses[house]) && geometry.kind(house) != HouseKind::kDiagonal) return true;
    }
    return false;
  }

  bool try_cells(const std::array<Cell, 3>& cells, const Cells& excluders) {
    // A pair gets a third cell with a digit of its own.
    const bool is_pair = cells[2] == kNoCell;
    const std::array digits{board_.digits(cells[0]), board_.digits(cells[1]),
                            is_pair ? DigitSet::of({kMaxSize}) : board_.digits(cells[2])};
    const DigitSet all = digits[0] | digits[1] | digits[2];
    excluder_count_ = 0;
    for (const Cell excluder : excluders) {
      excluder_digits_[excluder_count_] = board_.digits(excluder);
      excluder_count_ += static_cast<std::size_t>(board_.digits(excluder).within(all));
    }
    if (excluder_count_ == 0 || is_in_one_house(cells, excluders)) return false;

    const std::array<DigitSet, 3> possible = fill(cells, digits);
    for (int i = 0; i < size_; ++i) {
      for (const Digit digit : digits[i] - possible[i]) removals_.push_back({cells[i], digit});
    }
    return !removals_.empty();
  }

  // The digits that each cell has in some filling.
  std::array<DigitSet, 3> fill(const std::array<Cell, 3>& cells, const std::array<DigitSet, 3>& digits) const {
    const auto clashing = [&](int one, int other) {
      const bool sees = cells[other] != kNoCell && masks_.peers[cells[one]].contains(cells[other]);
      return sees ? digits[other] : DigitSet{};
    };
    const std::array clashes{clashing(0, 1), clashing(0, 2), clashing(1, 2)};
    std::array<DigitSet, 3> possible;
    for (const Digit a : digits[0]) {
      const DigitSet first = DigitSet::of({a});
      for (const Digit b : digits[1] - (first & clashes[0])) {
        const DigitSet second = DigitSet::of({b});
        DigitSet thirds = digits[2] - (first & clashes[1]) - (second & clashes[2]);
        for (const DigitSet excluder : std::span(excluder_digits_).first(excluder_count_)) {
          const DigitSet left = excluder - first - second;
          const DigitSet barred = left.empty() ? thirds : left;
          thirds -= left.size() <= 1 ? barred : DigitSet{};
        }
        possible[0] |= thirds.any() ? first : DigitSet{};
        possible[1] |= thirds.any() ? second : DigitSet{};
        possible[2] |= thirds;
      }
    }
    return possible;
  }

  const Board& board_;
  const Masks<Cells>& masks_;
  int size_;
  Cells open_;
  Cells small_;
  Cells changed_;
  std::vector<DigitSet> excluder_digits_;  // the excluders' digits, where the cells could take them all
  std::size_t excluder_count_ = 0;
  Candidates removals_;
};

}  // namespace

Candidates aligned_removals(const Board& board, int size, std::vector<Options>& stalled) {
  const Layout& layout = board.layout();
  Candidates removals = layout.geometry().is_narrow() ? Exclusions<NarrowCells>(board, size, stalled).find()
                                                      : Exclusions<WideCells>(board, size, stalled).find();
  if (removals.empty()) {
    stalled.resize(layout.cell_count());
    for (Cell cell = 0; cell < layout.cell_count(); ++cell) stalled[cell] = board.digits(cell);
  }
  return removals;
}

}  // namespace kempe::explainer
