#include "kempe/rules/engines/refilling.hpp"

#include "kempe/rules/engines/kept_swaps.hpp"

namespace kempe {
namespace {

// Takes the digits out of the cells, and puts them back in another way.
class Refilling {
 public:
  Refilling(const Position& position, const Candidates& filling)
      : position_(position), old_(filling), spare_(position.geometry().house_count()) {
    for (const Candidate candidate : old_) toggle(candidate);
  }

  Candidates replaced() {
    extend(0);
    return before(swap_);
  }

 private:
  void toggle(Candidate candidate) {
    for (const House house : position_.geometry().houses_of(candidate.cell)) {
      DigitSet& spare = spare_[house];
      spare = spare.contains(candidate.digit) ? spare.without(candidate.digit) : spare.with(candidate.digit);
    }
  }

  bool extend(std::size_t next) {
    if (next == old_.size()) return !swap_.empty() && keeps_constraints(position_, swap_);
    const Candidate own = old_[next];
    DigitSet digits = position_.starting_marks(own.cell);
    for (const House house : position_.geometry().houses_of(own.cell)) digits &= spare_[house];
    // Keeping a digit is tried first, so that few cells change.
    if (digits.contains(own.digit) && put(next, own.digit)) return true;
    for (const Digit digit : digits.without(own.digit)) {
      swap_.push_back({own.cell, own.digit, digit});
      if (put(next, digit)) return true;
      swap_.pop_back();
    }
    return false;
  }

  bool put(std::size_t index, Digit digit) {
    toggle({old_[index].cell, digit});
    if (extend(index + 1)) return true;
    toggle({old_[index].cell, digit});
    return false;
  }

  const Position& position_;
  const Candidates& old_;
  std::vector<DigitSet> spare_;  // the digits that each house still lacks
  Swap swap_;
};

}  // namespace

Candidates closed_part(const Position& position, const Candidates& filling) {
  return Refilling(position, filling).replaced();
}

}  // namespace kempe
