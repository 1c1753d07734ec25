#include "kempe/difficulty/explainer/static_chains.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "kempe/core/sort_unique.hpp"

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

Name forcing_name(const Rank& rank) {
  if (rank.shape == Shape::kMixed) return {"Forcing Chain", "FC"};
  return rank.length == 6 ? Name{"Turbot Fish", "TF"} : Name{"Forcing X-Chain", "FXC"};
}

Name cycle_name(const Rank& rank) {
  if (rank.shape == Shape::kMixed) return {"Bidirectional Cycle", "BiCy"};
  if (rank.shape == Shape::kBivalue) return {"Bidirectional Y-Cycle", "BiYCy"};
  return rank.length == 4 ? Name{"Generalized X-Wing", "GXW"} : Name{"Bidirectional X-Cycle", "BiXCy"};
}

}  // namespace

std::vector<Finding> StaticChains::find(const Net& net, Want want) {
  net_ = &net;
  want_ = want;
  links_.build(net);
  best_.restart(net, want);
  chains_.clear();
  // What a cycle removes, a forcing chain removes too, in at most two more literals. And every chain counts as mixed.
  shortest_ = find_forcing(Shape::kMixed);
  if (shortest_ == 0) return {};
  if (const int shortest = find_forcing(Shape::kOneDigit); shortest != 0)
    find_narrow_cycles(Shape::kOneDigit, shortest);
  find_narrow_cycles(Shape::kBivalue, shortest_);
  sources_.resize(net.size());
  std::iota(sources_.begin(), sources_.end(), 0);
  find_cycles(Shape::kMixed, shortest_);
  std::vector<Finding> findings;
  for (const auto& [rank, number] : best_.entries()) {
    const Chain& chain = chains_[number];
    findings.push_back(chain.cycle.empty() ? forcing_finding(chain, rank) : cycle_finding(chain, rank));
  }
  return findings;
}

// A node that is off turns itself on if one of its partners turns off one of them.
void StaticChains::list_ends(Shape shape) {
  ends_.clear();
  for (const Link& first : links_.all_partners()) {
    if (!first.fits(shape)) continue;
    for (const Link& last : links_.partners(first.via)) {
      if (last.fits(shape) && last.to >= first.to) ends_.push_back({first.to, first.via, last.to});
    }
  }
}

// Gives 0 if there is none, and else a length that none is shorter than.
int StaticChains::find_forcing(Shape shape) {
  const std::span<const Link> links = links_.all(shape);
  list_ends(shape);
  int shortest = 0;
  std::vector<BitMatrix>& offs = shape == Shape::kMixed ? mixed_offs_ : narrow_offs_;
  if (offs.empty()) offs.emplace_back();
  offs[0] = links_.conflicts();
  for (int level = 1;; ++level) {
    const int length = 2 * level + 2;
    if (shape == Shape::kMixed) mixed_levels_ = level;
    if (!best_.may_keep(forcing_rank(shape, length, {0, true}))) return shortest == 0 ? length : shortest;
    const auto enter = [&](Literal source) {
      if (shortest == 0) shortest = length;
      const BestChains::Entry entry{forcing_rank(shape, length, source), static_cast<int>(chains_.size())};
      if (best_.offer(entry, Literal{source.node, !source.on})) chains_.push_back({source});
    };
    if (std::ssize(offs) == level) offs.emplace_back();
    const BitMatrix& before = offs[level - 1];
    BitMatrix& now = offs[level];
    now = before;
    for (const Link& link : links) now.add(link.from, before.row(link.to));
    for (Node node = 0; node < static_cast<Node>(net_->size()); ++node) {
      if (now.contains(node, node) && !before.contains(node, node)) enter({node, true});
    }
    for (const Link& ends : ends_) {
      if (before.contains(ends.from, ends.to)) enter({ends.via, false});
    }
    if (now == before) return shortest;
  }
}

// Such a source returns to itself, and it and its partner turn off the same victim. If the cycle is shorter than every
// forcing chain, the two ways to the victim have no link in common.
bool StaticChains::may_start_mixed_cycle(Node source, int links) const {
  const auto offs = [&](int level) -> const BitMatrix& { return mixed_offs_[std::min(level, mixed_levels_ - 1)]; };
  for (const Link& last : links_.partners(source)) {
    bool removes = false;
    if (2 * links < shortest_) {
      for (int way = 0; way < links; ++way) removes |= offs(way).meets(source, offs(links - 1 - way).row(last.to));
    } else {
      removes = offs(links - 1).meets(source, offs(links - 1).row(last.to));
    }
    const auto returns = [&](const Link& first) { return offs(links - 2).contains(first.to, last.to); };
    if (removes && std::ranges::any_of(links_.onward(source), returns)) return true;
  }
  return false;
}

// Most cycles have nothing left to remove: no candidate is turned off both by a node of theirs and by its partner.
void StaticChains::find_narrow_cycles(Shape shape, int shortest) {
  const std::span<const Link> links = links_.near_cycles(shape);
  if (links.empty()) return;
  BitMatrix& offs = narrow_offs_[0];
  offs = links_.conflicts();
  for (int total = 0, before = -1; total != before;) {
    before = std::exchange(total, 0);
    for (const Link& link : links) offs.add(link.from, offs.row(link.to));
    for (const Link& link : links) total += offs.count(link.from);
  }
  sources_.clear();
  for (const Link& link : links) {
    if (offs.meets(link.to, offs.row(link.via))) sources_.push_back(link.to);
  }
  sort_unique(sources_);
  find_cycles(shape, shortest);
}

// `shortest` is the length of a forcing chain.
void StaticChains::find_cycles(Shape shape, int shortest) {
  if (sources_.empty()) return;
  const int fewest = std::max(2, shortest / 2 - 1);
  int links = want_ == Want::kEach ? net_->size() : fewest;
  while (links < net_->size() && best_.may_keep(cycle_rank(shape, 2 * links + 2, 0))) ++links;
  for (const Node source : sources_) {
    if (links_.partners(source).empty()) continue;
    while (links >= fewest && !best_.may_keep(cycle_rank(shape, 2 * links, source))) --links;
    if (links < fewest) return;
    if (shape != Shape::kMixed || may_start_mixed_cycle(source, links)) close_cycles(shape, source, links);
  }
}

// Explainer sees only the cycles that are a branch of the source's tree and one more link.
void StaticChains::close_cycles(Shape shape, Node source, int most_links) {
  const std::span<const Links::Hop> hops = links_.search(shape, {source, true}, most_links - 1);
  for (int last = 1; last < static_cast<int>(hops.size()); ++last) {
    const Node node = hops[last].link.to;
    bool closes = false;
    for (const Link& partner : links_.partners(source)) closes |= links_.conflicts().contains(node, partner.to);
    if (!closes) continue;
    for (const Link& link : links_.onward(node)) {
      if (link.to == source && link.fits(shape)) judge_cycle(shape, source, hops, last, link);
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
    seen_.add(0, links_.conflicts().row(link.to));
    seen_.add(1, links_.conflicts().row(link.via));
  }
  draft_.victims.clear();
  seen_.for_each_shared(0, seen_.row(1), [&](int node) {
    const Cell cell = net_->candidate(node).cell;
    const auto is_there = [&](const Link& link) {
      return net_->candidate(link.to).cell == cell || net_->candidate(link.via).cell == cell;
    };
    if (std::ranges::none_of(cycle, is_there)) draft_.victims.push_back(node);
  });
  if (draft_.victims.empty()) return;
  const Rank rank = cycle_rank(shape, 2 * static_cast<int>(cycle.size()), source, ++cycles_judged_);
  if (best_.offer({rank, static_cast<int>(chains_.size())}, draft_.victims)) chains_.push_back(draft_);
}

Finding StaticChains::forcing_finding(const Chain& chain, const Rank& rank) {
  const Literal source = chain.source;
  const Literal conclusion{source.node, !source.on};
  Finding finding{move_for(*net_, conclusion, {rank.score, forcing_name(rank)}), rank.length};
  if (want_ == Want::kBest) return finding;

  const std::span<const Links::Hop> hops = links_.search(rank.shape, source, rank.length / 2);
  const auto ends = [&](const Links::Hop& hop) {
    return source.on ? links_.conflicts().contains(hop.link.to, source.node) : hop.link.to == source.node;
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
    // Explainer reads a cycle both ways, and so also leans on the truth that holds two candidates in conflict.
    const std::span<const int> before = net_->truths(chain.cycle[(i + 1) % chain.cycle.size()].to);
    finding.truths.push_back(*std::ranges::find_first_of(before, net_->truths(link.via)));
    finding.truths.push_back(link.truth);
  }
  return finding;
}

}  // namespace kempe::explainer
