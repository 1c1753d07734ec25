#pragma once

// The engine that follows singles under a supposition. It keeps what has become true or false in order, each with its
// cause, and can undo back to any earlier time. A change costs as much as the candidate has conflicts and truths.

#include <cassert>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "kempe/rules/engines/network.hpp"

namespace kempe {

// Candidates and truths are numbers of the network, which must outlive the trail.
class Trail {
 public:
  // The cause of what the caller places or removes. It may give lower numbers, with a meaning of its own.
  static constexpr int kChosen = -1;

  explicit Trail(const Network& network);

  bool is_open(int candidate) const { return values_[candidate] == Value::kOpen; }
  bool is_true(int candidate) const { return values_[candidate] == Value::kTrue; }
  bool is_false(int candidate) const { return values_[candidate] == Value::kFalse; }
  // How many of the truth's candidates are not false.
  int left(int truth) const { return tallies_[truth].count; }
  // The first truth that has lost all its candidates. Nothing but `undo` may follow.
  std::optional<int> emptied() const { return emptied_; }

  // The number of candidates that are true or false.
  int time() const { return time_; }
  std::span<const int> since(int time) const { return {order_.data() + time, order_.data() + time_}; }
  int time_of(int candidate) const { return causes_[candidate].time; }
  // The truth of which a true candidate was the last, or the true candidate that a false one conflicts with.
  int cause(int candidate) const { return causes_[candidate].by; }

  // These take an open candidate. Placing removes what conflicts with it, and neither follows singles.
  void place(int candidate, int cause = kChosen) { make_true(candidate, cause); }
  void remove(int candidate, int cause = kChosen) { make_false(candidate, cause); }
  // Takes note of the truths that had one candidate from the start, which are otherwise left alone.
  void notice_first_singles();
  // Places the last candidate of each truth, nearest first, which keeps derivations short. Returns false once a truth
  // is empty.
  bool follow_singles();
  // Goes back to a time at which no single was waiting.
  void undo(int time);

 private:
  enum class Value : std::uint8_t { kOpen, kTrue, kFalse };

  struct Cause {
    int by = kChosen;
    int time = 0;
  };
  // Of the candidates that are not false. With one left, the sum is that one.
  struct Tally {
    int count = 0;
    int sum = 0;
  };

  void assign(int candidate, Value value, int by) {
    assert(is_open(candidate));
    values_[candidate] = value;
    causes_[candidate] = {by, time_};
    order_[time_++] = candidate;
  }
  void make_true(int candidate, int truth);
  void make_false(int candidate, int by);

  const Network& network_;
  std::vector<Value> values_;
  std::vector<Cause> causes_;
  std::vector<Tally> tallies_;
  std::vector<int> order_;
  int time_ = 0;
  std::vector<int> singles_;  // a queue of truths, each of which enters it once
  int next_single_ = 0;
  int single_count_ = 0;
  std::optional<int> emptied_;
};

}  // namespace kempe
