#include "kempe/difficulty/explainer/contest.hpp"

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

void Contest::restart(const Net& net, Want want) {
  net_ = &net;
  each_ = want == Want::kEach;
  Entry nobody{{}, -1};
  nobody.rank.length = INT_MAX;
  holders_.assign(each_ ? net.size() : 1, nobody);
}

int Contest::longest(Literal conclusion) const {
  if (!each_) return holders_[0].rank.length;
  if (!conclusion.on) return holders_[conclusion.node].rank.length;
  int length = 0;
  for (const Node victim : net_->cell_rivals(conclusion.node)) length = std::max(length, holders_[victim].rank.length);
  return length;
}

bool Contest::enter(const Entry& entry, std::span<const Node> victims) {
  bool kept = false;
  for (const Node victim : victims) {
    Entry& holder = holders_[each_ ? victim : 0];
    if (holder.chain >= 0 && !(entry.rank < holder.rank)) continue;
    holder = entry;
    kept = true;
  }
  return kept;
}

bool Contest::enter(const Entry& entry, Literal conclusion) {
  return enter(entry, conclusion.on ? net_->cell_rivals(conclusion.node) : std::span<const Node>(&conclusion.node, 1));
}

std::vector<Contest::Entry> Contest::winners() const {
  std::vector<Entry> entries;
  std::ranges::copy_if(holders_, std::back_inserter(entries), [](const Entry& entry) { return entry.chain >= 0; });
  std::ranges::sort(entries, std::less{}, &Entry::rank);
  const auto same = [](const Entry& one, const Entry& other) { return one.chain == other.chain; };
  entries.erase(std::unique(entries.begin(), entries.end(), same), entries.end());
  return entries;
}

Move move_for(const Net& net, Literal conclusion, Score score) {
  if (!conclusion.on) return {score, {net.candidate(conclusion.node)}};
  Move move{score, {}, net.candidate(conclusion.node)};
  for (const Node victim : net.cell_rivals(conclusion.node)) move.removals.push_back(net.candidate(victim));
  return move;
}

}  // namespace kempe::explainer
