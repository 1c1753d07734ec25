// Cases that are chosen by looking ahead. A candidate's share of the work falls with each candidate that it decides,
// and the cases are those of the truth whose shares add up to least. Only the few best truths are probed anew in each
// case.

#include <algorithm>
#include <cmath>
#include <utility>

#include "kempe/rules/engines/trial.hpp"

namespace kempe {

// Follows the candidate by singles, and notes its share. Gives the refutation, if that is all it takes.
std::shared_ptr<const Derivation> Trial::probe(int candidate) {
  constexpr double kShareAfterOne = 0.95;
  constexpr double kLeastShare = 0.05;
  const int start = trail_.time();
  std::shared_ptr<const Derivation> refutation;
  if (suppose(candidate, 1)) {
    shares_[candidate] = kLeastShare + std::pow(kShareAfterOne, trail_.time() - start);
  } else {
    shares_[candidate] = kLeastShare;
    refutation = std::make_shared<Derivation>(derive_contradiction(start));
  }
  take_back(start);
  return refutation;
}

std::vector<int> Trial::cheapest_truths(std::size_t most) const {
  std::vector<std::pair<double, int>> costs;
  for (int truth = 0; truth < network_.truth_count(); ++truth) {
    if (trail_.left(truth) < 2) continue;
    double cost = 0;
    for (const int member : network_.members(truth)) cost += trail_.is_open(member) ? shares_[member] : 0;
    costs.emplace_back(cost, truth);
  }
  std::vector<int> truths(std::min(most, costs.size()));
  std::ranges::partial_sort(costs, costs.begin() + std::ssize(truths));
  for (std::size_t i = 0; i < truths.size(); ++i) truths[i] = costs[i].second;
  return truths;
}

// Returns true only if all the truths can hold.
bool Trial::split_looking_ahead() {
  constexpr std::size_t kProbedTruths = 12;
  for (;;) {
    const int start = trail_.time();
    std::vector<bool> is_probed(network_.size());
    for (const int truth : cheapest_truths(kProbedTruths)) {
      for (const int member : network_.members(truth)) {
        if (!trail_.is_open(member) || is_probed[member]) continue;
        is_probed[member] = true;
        std::shared_ptr<const Derivation> refutation = probe(member);
        if (refutation && !remove_by(member, std::move(refutation))) return false;
      }
    }
    if (trail_.time() > start) continue;
    const std::vector<int> best = cheapest_truths(1);
    if (best.empty()) return true;
    const int widest = std::ranges::max(network_.members(best.front()), {},
                                        [&](int member) { return trail_.is_open(member) ? shares_[member] : 0; });
    std::shared_ptr<const Derivation> refutation = refute(widest, kLookingAhead);
    if (!refutation) return true;
    if (!remove_by(widest, std::move(refutation))) return false;
  }
}

std::shared_ptr<const Derivation> Trial::refute_any() {
  shares_.resize(network_.size());
  for (int candidate = 0; candidate < network_.size(); ++candidate) {
    if (std::shared_ptr<const Derivation> refutation = probe(candidate)) return refutation;
  }
  for (const int truth : cheapest_truths(1)) {
    std::vector<int> members(network_.members(truth).begin(), network_.members(truth).end());
    std::ranges::stable_sort(members, {}, [&](int member) { return shares_[member]; });
    for (const int member : members) {
      if (std::shared_ptr<const Derivation> refutation = refute(member, kLookingAhead)) return refutation;
    }
  }
  return nullptr;
}

}  // namespace kempe
