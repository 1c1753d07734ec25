#include "kempe/rules/engines/trial.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace kempe {

Trial::Trial(const Network& network, StepSink& sink, std::vector<std::vector<int>> closed)
    : network_(network), sink_(sink), closed_(std::move(closed)), trail_(network), refutations_(network.size()) {}

void Trial::follow_relations(const Position& position, RelationList relations) {
  propagator_.emplace(position, network_, trail_, std::move(relations));
}

void Trial::undo(int time) { propagator_ ? propagator_->undo(time) : trail_.undo(time); }

std::optional<int> Trial::whole_entry() const {
  for (int entry = 0; entry < std::ssize(closed_); ++entry) {
    if (std::ranges::all_of(closed_[entry], [&](int member) { return trail_.is_true(member); })) return entry;
  }
  return std::nullopt;
}

bool Trial::follow() {
  // About one candidate is placed for each five that change.
  constexpr int kChangesPerUnit = 5;
  const int before = trail_.time();
  const bool is_alive = propagator_ ? propagator_->follow() : trail_.follow_singles();
  sink_.spend(1 + (trail_.time() - before) / kChangesPerUnit + (propagator_ ? propagator_->take_work() : 0));
  return is_alive && !whole_entry();
}

// Leaves all that followed on the trail, to be read and then taken back.
bool Trial::suppose(int candidate, int depth) {
  supposed_.push_back(candidate);
  trail_.place(candidate);
  if (depth == kLookingAhead) return follow() && split_looking_ahead();
  return follow() && (depth == kAnyDepth ? split_into_cases() : refute_within(depth - 1));
}

void Trial::take_back(int time) {
  assert(trail_.time_of(supposed_.back()) == time);
  supposed_.pop_back();
  undo(time);
}

bool Trial::fails(int candidate, int depth) {
  const int start = trail_.time();
  const bool is_alive = suppose(candidate, depth);
  take_back(start);
  return !is_alive;
}

std::shared_ptr<const Derivation> Trial::refute(int candidate, int depth) {
  const int start = trail_.time();
  std::shared_ptr<const Derivation> refutation;
  if (!suppose(candidate, depth)) refutation = std::make_shared<Derivation>(derive_contradiction(start));
  take_back(start);
  return refutation;
}

bool Trial::remove_by(int candidate, std::shared_ptr<const Derivation> refutation) {
  refutations_[candidate] = std::move(refutation);
  trail_.remove(candidate);
  return follow();
}

// Removes all that refutations up to this depth remove, the shallow ones first.
bool Trial::refute_within(int depth) {
  if (depth == 0) return true;
  for (bool changed = true; changed;) {
    if (!refute_within(depth - 1)) return false;
    changed = false;
    // What survived as the consequence of another candidate would survive alone.
    std::vector<char> survived(network_.size());
    for (int candidate = 0; candidate < network_.size() && !(changed && depth > 1); ++candidate) {
      if (!trail_.is_open(candidate) || survived[candidate] != 0) continue;
      const int start = trail_.time();
      if (suppose(candidate, depth)) {
        for (const int each : trail_.since(start)) survived[each] |= static_cast<char>(trail_.is_true(each));
        take_back(start);
        continue;
      }
      auto refutation = std::make_shared<Derivation>(derive_contradiction(start));
      take_back(start);
      if (!remove_by(candidate, std::move(refutation))) return false;
      changed = true;
    }
  }
  return true;
}

// The truth with the fewest candidates among those that have a choice, and that hold this candidate if one is named.
std::optional<int> Trial::tightest_truth(std::optional<int> holding) const {
  std::optional<int> tightest;
  for (int truth = 0; truth < network_.truth_count(); ++truth) {
    if (trail_.left(truth) < 2 || (tightest && trail_.left(truth) >= trail_.left(*tightest))) continue;
    if (!holding || std::ranges::count(network_.members(truth), *holding) > 0) tightest = truth;
  }
  return tightest;
}

// The candidate to refute next. A case that singles settle is easier to read than one with cases of its own.
std::optional<int> Trial::next_case() {
  const std::optional<int> tightest = tightest_truth();
  if (!tightest) return std::nullopt;
  const auto is_open = [&](int member) { return trail_.is_open(member); };
  for (int truth = *tightest; truth < network_.truth_count(); ++truth) {
    if (trail_.left(truth) != trail_.left(*tightest)) continue;
    for (const int member : network_.members(truth)) {
      if (is_open(member) && fails(member, 1)) return member;
    }
  }
  return *std::ranges::find_if(network_.members(*tightest), is_open);
}

// Returns true only if all the truths can hold.
bool Trial::split_into_cases() {
  while (const std::optional<int> candidate = next_case()) {
    std::shared_ptr<const Derivation> refutation = refute(*candidate, kAnyDepth);
    if (!refutation) return true;
    if (!remove_by(*candidate, std::move(refutation))) return false;
  }
  return true;
}

// A candidate is shown to hold by refuting the others of one of its truths.
bool Trial::decide_by_cases(int candidate, bool holds) {
  while (trail_.is_open(candidate)) {
    int victim = candidate;
    if (holds) {
      const std::optional<int> truth = tightest_truth(candidate);
      if (!truth) return false;
      victim = *std::ranges::find_if(network_.members(*truth),
                                     [&](int member) { return member != candidate && trail_.is_open(member); });
    }
    std::shared_ptr<const Derivation> refutation = refute(victim, kAnyDepth);
    if (!refutation || !remove_by(victim, std::move(refutation))) return false;
  }
  return trail_.is_true(candidate) == holds;
}

std::optional<Derivation> Trial::derive_by_cases(const std::vector<int>& removed, const std::vector<int>& placed) {
  trail_.notice_first_singles();
  const bool follows = follow() && std::ranges::all_of(placed, [&](int each) { return decide_by_cases(each, true); }) &&
                       std::ranges::all_of(removed, [&](int each) { return decide_by_cases(each, false); });
  std::optional<Derivation> derivation;
  if (follows) {
    std::vector<int> needed = placed;
    for (const int each : removed) needed.push_back(cause_of(each));
    derive(derivation.emplace(), 0, std::move(needed));
  }
  undo(0);
  return derivation;
}

std::optional<Derivation> Trial::refute_together(const std::vector<int>& supposed) {
  trail_.notice_first_singles();
  supposed_ = supposed;
  for (const int candidate : supposed) trail_.place(candidate);
  const int start = trail_.time();
  std::optional<Derivation> refutation;
  if (!follow() || !split_into_cases()) refutation = derive_contradiction(start);
  supposed_.clear();
  undo(0);
  return refutation;
}

std::optional<std::vector<int>> Trial::removals(int candidate) {
  std::optional<std::vector<int>> removed;
  if (suppose(candidate, 1)) {
    removed.emplace(trail_.since(0).begin(), trail_.since(0).end());
    std::erase_if(*removed, [&](int each) { return trail_.is_true(each); });
  }
  take_back(0);
  return removed;
}

Derivation Trial::derive_removal(int candidate, int removed) {
  suppose(candidate, 1);
  assert(trail_.is_false(removed));
  Derivation derivation{.supposed = candidate};
  if (cause_of(removed) != candidate) derive(derivation, 0, {cause_of(removed)});
  take_back(0);
  return derivation;
}

}  // namespace kempe
