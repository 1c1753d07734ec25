#include "kempe/difficulty/explainer/best_chains.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

namespace kempe::explainer {

Rank::Rank(double base, int chain_length, Shape chain_shape, std::uint64_t scan_order)
    : length(chain_length), shape(chain_shape), order(scan_order) {
  double added = 0;
  // The bounds 4, 6, 8, 12, 16... double at every second turn.
  for (long bound = 4, next = 6; length - 2 > bound; bound = std::exchange(next, 2 * bound)) added += 0.1;
  score = base + added;
}

void Finding::add_to_identity(const Net& net, Literal literal, int branch) {
  const auto [cell, digit] = net.candidate(literal.node);
  std::uint64_t hash = ((((branch + 1ULL) << 16U) + cell) << 8U) + 2ULL * digit + static_cast<unsigned>(literal.on);
  for (int round = 0; round < 2; ++round) {
    hash *= 0x9e3779b97f4a7c15ULL;
    hash ^= hash >> 29U;
  }
  identity += hash;
}

void BestChains::restart(const Net& net, Want want) {
  net_ = &net;
  keeps_each_ = want == Want::kEach;
  Entry none{{}, -1};
  none.rank.length = INT_MAX;
  kept_.assign(keeps_each_ ? net.size() : 1, none);
}

int BestChains::longest(Literal conclusion) const {
  if (!keeps_each_) return kept_[0].rank.length;
  if (!conclusion.on) return kept_[conclusion.node].rank.length;
  int length = 0;
  for (const Node victim : net_->cell_conflicts(conclusion.node)) length = std::max(length, kept_[victim].rank.length);
  return length;
}

bool BestChains::offer(const Entry& entry, std::span<const Node> victims) {
  bool kept = false;
  for (const Node victim : victims) {
    Entry& best = kept_[keeps_each_ ? victim : 0];
    if (best.chain >= 0 && !(entry.rank < best.rank)) continue;
    best = entry;
    kept = true;
  }
  return kept;
}

bool BestChains::offer(const Entry& entry, Literal conclusion) {
  return offer(entry,
               conclusion.on ? net_->cell_conflicts(conclusion.node) : std::span<const Node>(&conclusion.node, 1));
}

std::vector<BestChains::Entry> BestChains::entries() const {
  std::vector<Entry> found;
  std::ranges::copy_if(kept_, std::back_inserter(found), [](const Entry& entry) { return entry.chain >= 0; });
  std::ranges::sort(found, std::less{}, &Entry::rank);
  const auto same = [](const Entry& one, const Entry& other) { return one.chain == other.chain; };
  found.erase(std::unique(found.begin(), found.end(), same), found.end());
  return found;
}

Move move_for(const Net& net, Literal conclusion, Score score) {
  if (!conclusion.on) return {score, {net.candidate(conclusion.node)}};
  Move move{score, {}, net.candidate(conclusion.node)};
  for (const Node victim : net.cell_conflicts(conclusion.node)) move.removals.push_back(net.candidate(victim));
  return move;
}

}  // namespace kempe::explainer
