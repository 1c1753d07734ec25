#include "kempe/rules/engines/trial.hpp"

#include <algorithm>

namespace kempe {

Trial::Trial(const Network& network, StepSink& sink)
    : network_(network), sink_(sink), values_(network.size()), causes_(network.size()) {
  for (const std::vector<int>& members : network.members) counts_.push_back(static_cast<int>(members.size()));
}

bool Trial::remove(int candidate, int by) {
  values_[candidate] = Value::kFalse;
  causes_[candidate].by = by;
  causes_[candidate].time = trail_.size();
  trail_.push_back(candidate);
  bool alive = true;
  for (const int truth : network_.truths_of[candidate]) {
    const int left = --counts_[truth];
    if (left == 1) singles_.push_back(truth);
    if (left == 0 && std::exchange(alive, false)) emptied_ = truth;
  }
  return alive;
}

bool Trial::place(int candidate, int truth) {
  sink_.spend();
  values_[candidate] = Value::kTrue;
  causes_[candidate].by = truth;
  causes_[candidate].time = trail_.size();
  trail_.push_back(candidate);
  return std::ranges::all_of(network_.rivals[candidate],
                             [&](int rival) { return values_[rival] == Value::kFalse || remove(rival, candidate); });
}

// First in, first out keeps derivations short.
bool Trial::propagate() {
  for (std::size_t next = 0; next < singles_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
    const int truth = singles_[next];
    for (const int member : network_.members[truth]) {
      if (values_[member] == Value::kOpen && !place(member, truth)) return false;
    }
  }
  return true;
}

bool Trial::suppose(int candidate) {
  singles_.clear();
  return place(candidate, 0) && propagate();
}

void Trial::undo(std::size_t time) {
  for (; trail_.size() > time; trail_.pop_back()) {
    const int candidate = trail_.back();
    if (std::exchange(values_[candidate], Value::kOpen) != Value::kFalse) continue;
    for (const int truth : network_.truths_of[candidate]) ++counts_[truth];
    causes_[candidate].refutation = nullptr;
  }
}

// Removes all that refutations up to this depth remove, the shallow ones first.
bool Trial::refute_within(int depth) {
  if (depth == 0) return true;
  for (bool changed = true; changed;) {
    if (!refute_within(depth - 1)) return false;
    changed = false;
    // What survived as the consequence of another candidate would survive alone.
    std::vector<bool> survived(values_.size());
    for (int candidate = 0; candidate < network_.size() && !(changed && depth > 1); ++candidate) {
      if (values_[candidate] != Value::kOpen || survived[candidate]) continue;
      const std::size_t start = trail_.size();
      if (suppose(candidate) && refute_within(depth - 1)) {
        for (std::size_t i = start; i < trail_.size(); ++i)
          survived[trail_[i]] = survived[trail_[i]] || values_[trail_[i]] == Value::kTrue;
        undo(start);
        continue;
      }
      auto refutation = std::make_shared<Derivation>(derive_contradiction(start));
      undo(start);
      singles_.clear();
      causes_[candidate].refutation = std::move(refutation);
      if (!remove(candidate, 0) || !propagate()) return false;
      changed = true;
    }
  }
  return true;
}

std::shared_ptr<const Derivation> Trial::refute(int candidate, int depth) {
  std::shared_ptr<Derivation> refutation;
  if (!suppose(candidate) || !refute_within(depth - 1))
    refutation = std::make_shared<Derivation>(derive_contradiction(0));
  undo(0);
  return refutation;
}

std::optional<std::vector<int>> Trial::removals(int candidate) {
  std::optional<std::vector<int>> removed;
  if (suppose(candidate)) {
    removed = trail_;
    std::erase_if(*removed, [&](int each) { return values_[each] == Value::kTrue; });
  }
  undo(0);
  return removed;
}

Derivation Trial::derive_removal(int candidate, int removed) {
  suppose(candidate);
  Derivation derivation = derive(0, {removed});
  undo(0);
  return derivation;
}

Derivation Trial::derive_contradiction(std::size_t start) const {
  Derivation derivation = derive(start, network_.members[emptied_]);
  derivation.emptied = emptied_;
  return derivation;
}

// Walks back from false candidates to the supposition that was made at `start`.
Derivation Trial::derive(std::size_t start, std::vector<int> removed) const {
  Derivation derivation{.supposed = trail_[start]};
  std::vector<bool> seen(values_.size());
  seen[derivation.supposed] = true;
  while (!removed.empty()) {
    const int candidate = removed.back();
    removed.pop_back();
    if (seen[candidate]) continue;
    seen[candidate] = true;
    const Cause& cause = causes_[candidate];
    if (cause.time < start) {
      derivation.relies_on.push_back(candidate);
    } else if (cause.refutation) {
      derivation.lines.push_back({candidate, 0, cause.refutation});
      removed.insert(removed.end(), cause.refutation->relies_on.begin(), cause.refutation->relies_on.end());
    } else if (!seen[cause.by]) {
      seen[cause.by] = true;
      const int truth = causes_[cause.by].by;
      derivation.lines.push_back({cause.by, truth, nullptr});
      removed.insert(removed.end(), network_.members[truth].begin(), network_.members[truth].end());
    }
  }
  std::ranges::sort(derivation.lines, {}, [&](const Derivation::Line& line) { return causes_[line.candidate].time; });
  return derivation;
}

}  // namespace kempe
