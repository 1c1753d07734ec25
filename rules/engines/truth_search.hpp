#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "kempe/core/grid.hpp"
#include "kempe/rules/step_sink.hpp"

namespace kempe {

// Backtracking over a chosen set of truths: can they all hold without a conflict? The complete rules rest on it, and
// other rules use it to drop the truths that a conclusion does not need. It never sees the rest of the position.
template <class Cells>
class TruthSearch {
 public:
  using Set = CandidateSet<Cells>;
  // Asked after each choice, with all that is held. True rules the choice out.
  using Veto = std::function<bool(const Set& held, Candidate last)>;

  TruthSearch(const Grid<Cells>& grid, StepSink& sink, Truths truths, Veto veto = {})
      : grid_(grid), sink_(sink), truths_(std::move(truths)), veto_(std::move(veto)) {
    for (Digit digit = 0; digit < grid.size(); ++digit) start_[digit] = grid.places(digit) | grid.filled(digit);
  }

  const Truths& truths() const { return truths_; }
  // The candidates chosen by the last search that succeeded.
  const Set& model() const { return held_; }

  // Takes a candidate as false from now on.
  void forbid(Candidate candidate) { start_.erase(candidate); }
  // Makes each later search answer "possible" after this many choices.
  void give_up_after(long choices) { most_choices_ = choices; }
  bool gave_up() const { return choices_ > most_choices_; }

  bool is_possible(std::optional<Candidate> supposed = std::nullopt) {
    order_.resize(truths_.size());
    std::iota(order_.begin(), order_.end(), 0);
    used_.assign(truths_.size(), 0);
    held_ = {};
    choices_ = 0;
    if (supposed && !start_.contains(*supposed)) return false;
    return supposed ? choose(start_, *supposed, order_.size()) : extend(start_, order_.size());
  }

  // Whether the truths cannot hold without this candidate.
  bool forces(Candidate candidate) {
    const Set before = start_;
    forbid(candidate);
    const bool forced = !is_possible();
    start_ = before;
    return forced;
  }

  // Drops truths until each one left is needed for one of the conclusions. Returns whether they give these at all.
  bool minimise(const Candidates& remove, const Candidates& place = {}) {
    if (!gives(remove, place)) return false;
    for (std::size_t needed = 0; needed < truths_.size();) {
      const Truths before = truths_;
      truths_.erase(truths_.begin() + static_cast<std::ptrdiff_t>(needed));
      if (gives(remove, place)) continue;
      truths_ = before;
      ++needed;
    }
    return true;
  }

 private:
  // On success, keeps only the truths that the searches touched. A needed truth is always among them.
  bool gives(const Candidates& remove, const Candidates& place) {
    std::vector<char> touched(truths_.size());
    const auto note_touched = [&] { std::ranges::transform(touched, used_, touched.begin(), std::bit_or<>()); };
    for (const Candidate candidate : remove) {
      if (is_possible(candidate)) return false;
      note_touched();
    }
    for (const Candidate candidate : place) {
      if (!forces(candidate)) return false;
      note_touched();
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < truths_.size(); ++i) {
      if (touched[i] != 0) truths_[kept++] = truths_[i];
    }
    truths_.resize(kept);
    return true;
  }

  DigitSet digits_in(const Set& set, Cell cell) const {
    DigitSet digits;
    for (const Digit digit : grid_.candidates(cell)) {
      if (set[digit].contains(cell)) digits.insert(digit);
    }
    return digits;
  }
  int count_in(const Set& set, Truth truth) const {
    return truth.is_cell() ? digits_in(set, truth.index).size() : (set[truth.digit] & grid_.house(truth.index)).size();
  }
  bool meets(Candidate candidate, Truth truth) const {
    if (truth.is_cell()) return truth.index == candidate.cell;
    return truth.digit == candidate.digit && grid_.house(truth.index).contains(candidate.cell);
  }

  // The truths still to meet are the first `open` of order_.
  bool choose(Set live, Candidate choice, std::size_t open) {
    sink_.spend();
    if (++choices_ > most_choices_) return true;
    live.erase_conflicting(grid_.geometry(), choice);
    for (std::size_t i = open; i-- > 0;) {
      if (meets(choice, truths_[order_[i]])) std::swap(order_[i], order_[--open]);
    }
    held_.insert(choice);
    if (!(veto_ && veto_(held_, choice)) && extend(live, open)) return true;
    held_.erase(choice);
    return false;
  }

  bool extend(const Set& live, std::size_t open) {
    if (open == 0) return true;
    int tightest = 0;
    int fewest = std::numeric_limits<int>::max();
    for (std::size_t i = 0; i < open && fewest > 0; ++i) {
      const int count = count_in(live, truths_[order_[i]]);
      if (count >= fewest) continue;
      fewest = count;
      tightest = order_[i];
    }
    used_[tightest] = 1;
    const Truth truth = truths_[tightest];
    if (truth.is_cell()) {
      return std::ranges::any_of(digits_in(live, truth.index), [&](Digit digit) {
        return choose(live, {truth.index, digit}, open);
      });
    }
    return std::ranges::any_of(live[truth.digit] & grid_.house(truth.index), [&](Cell cell) {
      return choose(live, {cell, truth.digit}, open);
    });
  }

  const Grid<Cells>& grid_;
  StepSink& sink_;
  Truths truths_;
  Veto veto_;
  Set start_;
  Set held_;
  std::vector<int> order_;
  std::vector<char> used_;
  long choices_ = 0;
  long most_choices_ = std::numeric_limits<long>::max();
};

}  // namespace kempe
