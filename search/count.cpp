// Backtracking over truths, for any geometry without linears and tables. Singles are propagated; the branch is on the
// truth with the fewest candidates for the dead ends that it has caused (dom/wdeg). Until the first solution the search
// restarts after ever more dead ends, which keeps one bad early choice in a sparse grid from costing hours.

#include "kempe/search/count.hpp"

#include <cassert>
#include <cstdint>
#include <deque>
#include <limits>
#include <vector>

#include "kempe/search/relation_count.hpp"

namespace kempe {
namespace {

class Search {
 public:
  Search(const Position& position, long limit, long most_dead_ends, const Deadline& deadline)
      : position_(position),
        geometry_(position.geometry()),
        size_(geometry_.size()),
        cells_(geometry_.cell_count()),
        limit_(limit),
        most_dead_ends_(most_dead_ends),
        deadline_(deadline),
        weights_(cells_ + geometry_.house_count() * size_, 1) {}

  std::optional<SolutionCount> run() {
    State root;
    if (!load(root) || !propagate(root)) return found_;
    for (restart_after_ = kFirstRestart;; restart_after_ += restart_after_ / 2) {
      dead_ends_since_restart_ = 0;
      stack_.assign(1, root);
      if (explore(0) || found_.count >= limit_) return found_;
      if (dead_ends_since_solution_ >= most_dead_ends_) return std::nullopt;
    }
  }

 private:
  static constexpr long kFirstRestart = 300;
  static constexpr std::uint8_t kSettled = 255;

  // Truths are numbered: first the cells, then each digit of each house.
  struct State {
    std::vector<DigitSet> candidates;
    std::vector<std::uint8_t> counts;  // of each truth's candidates, or kSettled
  };

  int truth_of(House house, Digit digit) const { return cells_ + house * size_ + digit; }

  bool load(State& state) {
    state.counts.assign(weights_.size(), 0);
    for (Cell cell = 0; cell < cells_; ++cell) {
      state.candidates.push_back(position_.candidates(cell));
      for (const Digit digit : position_.candidates(cell)) {
        ++state.counts[cell];
        for (const House house : geometry_.houses_of(cell)) ++state.counts[truth_of(house, digit)];
      }
    }
    for (int truth = 0; truth < std::ssize(state.counts); ++truth) {
      if (state.counts[truth] == 0) return false;
      if (state.counts[truth] == 1) singles_.push_back(truth);
    }
    return true;
  }

  Candidate first_candidate(const State& state, int truth) const {
    if (truth < cells_) return {truth, state.candidates[truth].front()};
    const Digit digit = (truth - cells_) % size_;
    for (const Cell cell : geometry_.cells((truth - cells_) / size_)) {
      if (state.candidates[cell].contains(digit)) return {cell, digit};
    }
    assert(false && "an open truth has a candidate");
    return {};
  }

  // Counts one candidate less, and returns whether any is left.
  bool shrink(State& state, int truth) {
    std::uint8_t& count = state.counts[truth];
    if (count == kSettled) return true;
    assert(count > 0);
    if (--count == 1) singles_.push_back(truth);
    if (count == 0) ++weights_[truth];
    return count != 0;
  }

  bool remove(State& state, Cell cell, Digit digit) {
    assert(state.candidates[cell].contains(digit));
    state.candidates[cell].erase(digit);
    bool alive = shrink(state, cell);
    for (const House house : geometry_.houses_of(cell)) alive &= shrink(state, truth_of(house, digit));
    return alive;
  }

  bool place(State& state, Candidate candidate) {
    const auto [cell, digit] = candidate;
    state.counts[cell] = kSettled;
    for (const House house : geometry_.houses_of(cell)) state.counts[truth_of(house, digit)] = kSettled;
    for (const Digit other : state.candidates[cell].without(digit)) {
      if (!remove(state, cell, other)) return false;
    }
    for (const Cell peer : geometry_.peers(cell)) {
      if (state.candidates[peer].contains(digit) && !remove(state, peer, digit)) return false;
    }
    return true;
  }

  bool propagate(State& state) {
    while (!singles_.empty()) {
      const int truth = singles_.back();
      singles_.pop_back();
      if (state.counts[truth] == 1 && !place(state, first_candidate(state, truth))) return false;
    }
    return true;
  }

  std::optional<int> tightest_truth(const State& state) const {
    std::optional<int> best;
    long best_slack = 1;
    long best_weight = 0;
    for (int truth = 0; truth < std::ssize(state.counts); ++truth) {
      if (state.counts[truth] == kSettled) continue;
      const long slack = state.counts[truth] - 1;
      if (slack * best_weight < best_slack * weights_[truth]) {
        best = truth;
        best_slack = slack;
        best_weight = weights_[truth];
      }
    }
    return best;
  }

  void record(const State& state) {
    ++found_.count;
    dead_ends_since_solution_ = 0;
    if (found_.examples.size() == 2) return;
    Filling& solution = found_.examples.emplace_back();
    for (const DigitSet digits : state.candidates) solution.push_back(digits.front());
  }

  bool must_stop() const {
    return found_.count >= limit_ || dead_ends_since_solution_ >= most_dead_ends_ ||
           (found_.count == 0 && dead_ends_since_restart_ >= restart_after_);
  }

  // Returns whether it saw every solution of the state at this depth.
  bool explore(std::size_t depth) {
    if (stack_.size() == depth + 1) stack_.emplace_back();
    State& state = stack_[depth];
    State& child = stack_[depth + 1];
    for (;;) {
      if (++nodes_ % 256 == 0) deadline_.throw_if_passed();
      const std::optional<int> truth = tightest_truth(state);
      if (!truth) {
        record(state);
        return true;
      }
      const Candidate choice = first_candidate(state, *truth);
      child = state;
      singles_.clear();
      if (place(child, choice) && propagate(child)) {
        if (!explore(depth + 1)) return false;
      } else {
        ++dead_ends_since_restart_;
        ++dead_ends_since_solution_;
      }
      if (must_stop()) return false;
      singles_.clear();
      if (!remove(state, choice.cell, choice.digit) || !propagate(state)) return true;
    }
  }

  const Position& position_;
  const Geometry& geometry_;
  int size_;
  int cells_;
  long limit_;
  long most_dead_ends_;
  const Deadline& deadline_;
  std::vector<long> weights_;  // for each truth, one more than the dead ends that it has caused
  std::vector<int> singles_;
  std::deque<State> stack_;
  SolutionCount found_;
  long nodes_ = 0;
  long restart_after_ = 0;  // so many dead ends
  long dead_ends_since_restart_ = 0;
  long dead_ends_since_solution_ = 0;
};

}  // namespace

std::optional<SolutionCount> try_count_by_search(const Position& position, long limit, long most_dead_ends,
                                                 const Deadline& deadline) {
  if (position.geometry().has_relations()) {
    return try_count_with_relations(position, position.geometry().definitions(), limit, most_dead_ends, deadline);
  }
  return Search(position, limit, most_dead_ends, deadline).run();
}

SolutionCount count_by_search(const Position& position, long limit, const Deadline& deadline) {
  return try_count_by_search(position, limit, std::numeric_limits<long>::max(), deadline).value();
}

}  // namespace kempe
