// No removal makes a braid longer, so at each length any braid may be taken as soon as it is found, and the rating does
// not depend on the order. That is nearly true of whips: one can lose a left candidate, and stay only as a braid.

#include "kempe/difficulty/berthier.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "kempe/difficulty/fill_singles.hpp"
#include "kempe/difficulty/scale_support.hpp"
#include "kempe/rules/engines/braid_search.hpp"

namespace kempe {
namespace {

class BerthierRater {
 public:
  BerthierRater(const Position& position, BerthierScale scale, const Deadline& deadline)
      : scale_(scale),
        form_(scale >= BerthierScale::kBraid ? BraidForm::kBraid : BraidForm::kWhip),
        network_(position),
        truths_(network_, scale == BerthierScale::kGroupWhip),
        search_(truths_, [&deadline](long) { deadline.throw_if_passed(); }) {}

  std::optional<int> rate(int ceiling) {
    Progress progress{truths_.start()};
    search_.follow_singles(progress.state);
    for (int length = scale_ == BerthierScale::kBxb ? 0 : 1; length <= ceiling; ++length) {
      // Long chains are dear, so first see that those of any length would do.
      if (length == kLong) {
        Progress copy = progress;
        if (!solves(copy, kAnyLength)) break;
      }
      search_.take_was_limited();
      if (solves(progress, length)) return length;
      if (form_ == BraidForm::kWhip && !search_.take_was_limited()) break;
    }
    return std::nullopt;
  }

 private:
  using State = PackedTruths::State;

  static constexpr int kLong = 5;
  static constexpr int kAnyLength = BraidSearch::kAnyLength;

  // Where the trial of a candidate last stalled. All that it removed then, it would remove now.
  struct Stall {
    State state;
    int length = -1;
  };
  struct Progress {
    State state;
    std::vector<Stall> stalls;
  };

  // Removes each candidate that fails, and follows singles, until none fails. Returns false on a contradiction.
  template <class Fails>
  bool reduce(State& state, const Fails& fails) {
    const int count = network_.size();
    for (int candidate = 0, idle = 0; idle < count; candidate = candidate + 1 < count ? candidate + 1 : 0, ++idle) {
      if (!truths_.is_open(state, candidate) || !fails(candidate)) continue;
      truths_.remove(state, candidate);
      if (!search_.follow_singles(state)) return false;
      idle = 0;
    }
    return true;
  }

  bool reduce_by_chains(State& state, int length) {
    return length == 0 || reduce(state, [&](int target) {
             return length == kAnyLength ? search_.least_length(state, target).has_value()
                                         : (length < kLong || search_.least_length(state, target)) &&
                                               search_.refutes(state, target, form_, length);
           });
  }

  bool trial_fails(const State& state, int candidate, int length, Stall& stall) {
    if (stall.state.empty()) stall.state = state;
    bool has_changed = std::exchange(stall.length, length) != length;
    for (std::size_t i = 0; i < state.size(); ++i) {
      const auto lost = stall.state[i].lanes & ~state[i].lanes;
      has_changed |= (lost[0] | lost[1]) != 0;
      stall.state[i].lanes ^= lost;
    }
    if (!has_changed) return false;
    if (!search_.place(stall.state, candidate)) return true;
    if (length >= kLong && length != kAnyLength) {
      State copy = stall.state;
      if (reduce_by_chains(copy, kAnyLength)) return false;
    }
    return !reduce_by_chains(stall.state, length);
  }

  bool solves(Progress& progress, int length) {
    State& state = progress.state;
    if (scale_ == BerthierScale::kBxb) {
      progress.stalls.resize(network_.size());
      reduce(state, [&](int candidate) { return trial_fails(state, candidate, length, progress.stalls[candidate]); });
    } else {
      reduce_by_chains(state, length);
    }
    for (int candidate = 0; candidate < network_.size(); ++candidate) {
      if (truths_.is_open(state, candidate)) return false;
    }
    return true;
  }

  BerthierScale scale_;
  BraidForm form_;
  Network network_;
  PackedTruths truths_;
  BraidSearch search_;
};

}  // namespace

std::optional<BerthierScale> berthier_scale_named(std::string_view name) {
  const auto* const named = std::ranges::find(kBerthierScales, name, &BerthierNames::name);
  return named == kBerthierScales.end() ? std::nullopt : std::optional(named->scale);
}

std::optional<int> berthier_rating(const Position& position, BerthierScale scale, const Deadline& deadline,
                                   int ceiling) {
  require_scale(kBerthierScales.at(static_cast<std::size_t>(scale)).name, position.geometry());
  Position filled = position;
  fill_singles(filled);
  return filled.is_complete() ? 0 : BerthierRater(filled, scale, deadline).rate(ceiling);
}

}  // namespace kempe
