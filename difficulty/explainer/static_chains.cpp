#include "kempe/difficulty/explainer/static_chains.hpp"

#include <algorithm>
#include <utility>

namespace kempe::explainer {
namespace {

// By the source, and for each source its cycles, then the chain from it being on, then from it being off.
Rank forcing_rank(Shape shape, int length, Literal source) {
  const std::uint64_t order = (std::uint64_t{source.node} << 48U) + ((source.on ? 1ULL : 2ULL) << 46U);
  return {shape == Shape::kMixed ? 7.0 : 6.6, length, shape, order};
}

Rank cycle_rank(Shape shape, int length, Node source, std::uint64_t number = 0) {
  return {shape == Shape::kMixed ? 7.0 : 6.5, length, shape, (std::uint64_t{source} << 48U) + number};
}

std::string_view forcing_name(const Rank& rank) {
  if (rank.shape == Shape::kMixed) return "Forcing Chain";
  return rank.length == 6 ? "Turbot Fish" : "Forcing X-Chain";
}

std::string_view cycle_name(const Rank& rank) {
  if (rank.shape == Shape::kMixed) return "Bidirectional Cycle";
  if (rank.shape == Shape::kBivalue) return "Bidirectional Y-Cycle";
  return rank.length == 4 ? "Generalized X-Wing" : "Bidirectional X-Cycle";
}

}  // namespace

std::vector<Finding> StaticChains::find(const Net& net, Want want) {
  net_ = &net;
  want_ = want;
  links_.build(net);
  contest_.restart(net, want);
  chains_.clear();
  // Whatever another shape or a cycle removes, a mixed forcing chain removes too, in at most two more literals.
  const int shortest = find_forcing(Shape::kMixed);
  if (shortest == 0) return {};
  find_forcing(Shape::kOneDigit);
  for (const Shape shape : {Shape::kOneDigit, Shape::kBivalue, Shape::kMixed}) {
    find_cycles(shape, std::max(4, shortest - 2));
  }
  std::vector<Finding> findings;
  for (const auto& [rank, number] : contest_.winners()) {
    const Chain& chain = chains_[number];
    findings.push_back(chain.cycle.empty() ? forcing_finding(chain, rank) : cycle_finding(chain, rank));
  }
  return findings;
}

bool StaticChains::turns_itself_on(Shape shape, Node node) const {
  for (const Link& first : links_.partners(node)) {
    for (const Link& last : links_.partners(node)) {
      if (offs_.contains(first.to, last.to) && links_.allows(shape, first) && links_.allows(shape, last)) return true;
    }
  }
  return false;
}

// Gives the length of the shortest, or 0.
int StaticChains::find_forcing(Shape shape) {
  const Lists<Link>& onward = links_.onward(shape);
  int shortest = 0;
  offs_ = links_.rivals();
  for (int length = 4; contest_.is_open(forcing_rank(shape, length, {0, true})); length += 2) {
    const auto enter = [&](Literal source) {
      if (shortest == 0) shortest = length;
      const Contest::Entry entry{forcing_rank(shape, length, source), static_cast<int>(chains_.size())};
      if (contest_.enter(entry, Literal{source.node, !source.on})) chains_.push_back({source});
    };
    next_offs_ = offs_;
    for (int node = 0; node < net_->size(); ++node) {
      for (const Link& link : onward[node]) next_offs_.add(node, offs_[link.to]);
      if (next_offs_.contains(node, node) && !offs_.contains(node, node)) enter({static_cast<Node>(node), true});
      if (turns_itself_on(shape, node)) enter({static_cast<Node>(node), false});
    }
    if (next_offs_ == offs_) break;
    std::swap(offs_, next_offs_);
  }
  return shortest;
}

void StaticChains::find_cycles(Shape shape, int shortest) {
  for (int source = 0; source < net_->size(); ++source) {
    const auto fits = [&](const Link& link) { return links_.allows(shape, link); };
    if (std::ranges::none_of(links_.partners(source), fits)) continue;
    if (!contest_.is_open(cycle_rank(shape, shortest, source))) return;
    int links = want_ == Want::kEach ? net_->size() : shortest / 2;
    while (links < net_->size() && contest_.is_open(cycle_rank(shape, 2 * links + 2, source))) ++links;
    close_cycles(shape, source, links);
  }
}

// Explainer sees only the cycles that are a branch of the source's tree and one more link.
void StaticChains::close_cycles(Shape shape, Node source, int most_links) {
  const std::span<const Links::Hop> hops = links_.search(shape, {source, true}, most_links - 1);
  const Lists<Link>& onward = links_.onward(shape);
  for (int last = 1; last < static_cast<int>(hops.size()); ++last) {
    for (const Link& link : onward[hops[last].link.to]) {
      if (link.to == source) judge_cycle(shape, source, hops, last, link);
    }
  }
}

// A candidate goes if it sees both halves of the cycle from a cell outside it.
void StaticChains::judge_cycle(Shape shape, Node source, std::span<const Links::Hop> hops, int last, Link closing) {
  std::vector<Link>& cycle = draft_.cycle;
  cycle.assign(1, closing);
  for (int at = last; at != 0; at = hops[at].parent) {
    if (hops[at].link.via == closing.via) return;
    cycle.push_back(hops[at].link);
  }
  seen_.reset(2, net_->size());
  for (const Link& link : cycle) {
    seen_.add(0, links_.rivals()[link.to]);
    seen_.add(1, links_.rivals()[link.via]);
  }
  draft_.victims.clear();
  seen_.each(0, seen_[1], [&](int node) {
    const Cell cell = net_->candidate(node).cell;
    const auto is_there = [&](const Link& link) {
      return net_->candidate(link.to).cell == cell || net_->candidate(link.via).cell == cell;
    };
    if (std::ranges::none_of(cycle, is_there)) draft_.victims.push_back(node);
  });
  if (draft_.victims.empty()) return;
  const Rank rank = cycle_rank(shape, 2 * static_cast<int>(cycle.size()), source, ++cycles_judged_);
  if (contest_.enter({rank, static_cast<int>(chains_.size())}, draft_.victims)) chains_.push_back(draft_);
}

Finding StaticChains::forcing_finding(const Chain& chain, const Rank& rank) {
  const Literal source = chain.source;
  const Literal conclusion{source.node, !source.on};
  Finding finding{move_for(*net_, conclusion, {rank.score, forcing_name(rank)}), rank.length};
  if (want_ == Want::kBest) return finding;

  const std::span<const Links::Hop> hops = links_.search(rank.shape, source, rank.length / 2);
  const auto ends = [&](const Links::Hop& hop) {
    return source.on ? links_.rivals().contains(hop.link.to, source.node) : hop.link.to == source.node;
  };
  finding.add_to_identity(*net_, conclusion, 1);
  for (auto at = std::ranges::find_if(hops, ends) - hops.begin(); at >= 0; at = hops[at].parent) {
    const Link& link = hops[at].link;
    if (link.truth >= 0) finding.truths.push_back(link.truth);
    finding.add_to_identity(*net_, {link.via, false}, 0);
    finding.add_to_identity(*net_, {link.to, true}, 0);
  }
  return finding;
}

Finding StaticChains::cycle_finding(const Chain& chain, const Rank& rank) const {
  Finding finding{{{rank.score, cycle_name(rank)}}, rank.length};
  for (const Node victim : chain.victims) finding.move.removals.push_back(net_->candidate(victim));
  if (want_ == Want::kBest) return finding;

  finding.add_to_identity(*net_, {chain.cycle.front().to, true}, 1);
  for (std::size_t i = 0; i < chain.cycle.size(); ++i) {
    const Link& link = chain.cycle[i];
    finding.add_to_identity(*net_, {link.via, false}, 0);
    finding.add_to_identity(*net_, {link.to, true}, 0);
    // Explainer reads a cycle both ways, and so also leans on the truth that joins two rivals.
    const std::span<const int> before = net_->truths(chain.cycle[(i + 1) % chain.cycle.size()].to);
    finding.truths.push_back(*std::ranges::find_first_of(before, net_->truths(link.via)));
    finding.truths.push_back(link.truth);
  }
  return finding;
}

}  // namespace kempe::explainer
