#include "kempe/rules/engines/trail.hpp"

namespace kempe {

Trail::Trail(const Network& network)
    : network_(network),
      values_(network.size()),
      causes_(network.size()),
      tallies_(network.truth_count()),
      order_(network.size()),
      singles_(network.truth_count() + 1) {
  for (int truth = 0; truth < network.truth_count(); ++truth) {
    for (const int member : network.members(truth)) {
      ++tallies_[truth].count;
      tallies_[truth].sum += member;
    }
  }
}

void Trail::make_false(int candidate, int by) {
  assign(candidate, Value::kFalse, by);
  int single_count = single_count_;
  for (const int truth : network_.truths_of(candidate)) {
    Tally& tally = tallies_[truth];
    const int left = --tally.count;
    tally.sum -= candidate;
    // Written always and kept sometimes, since no processor could predict the branch.
    singles_[single_count] = truth;
    single_count += static_cast<int>(left == 1);
    if (left == 0 && !emptied_) emptied_ = truth;
  }
  single_count_ = single_count;
}

void Trail::make_true(int candidate, int truth) {
  assign(candidate, Value::kTrue, truth);
  for (const int other : network_.conflicts(candidate)) {
    if (!is_false(other)) make_false(other, candidate);
  }
}

void Trail::notice_first_singles() {
  assert(time_ == 0 && single_count_ == 0);
  for (int truth = 0; truth < network_.truth_count(); ++truth) {
    if (left(truth) == 1) singles_[single_count_++] = truth;
  }
}

bool Trail::follow_singles() {
  while (!emptied_ && next_single_ < single_count_) {
    const int truth = singles_[next_single_++];
    if (is_open(tallies_[truth].sum)) make_true(tallies_[truth].sum, truth);
  }
  next_single_ = single_count_ = 0;
  return !emptied_;
}

void Trail::undo(int time) {
  for (const int candidate : since(time)) {
    if (is_false(candidate)) {
      for (const int truth : network_.truths_of(candidate)) {
        ++tallies_[truth].count;
        tallies_[truth].sum += candidate;
      }
    }
    values_[candidate] = Value::kOpen;
  }
  time_ = time;
  next_single_ = single_count_ = 0;
  emptied_.reset();
}

}  // namespace kempe
