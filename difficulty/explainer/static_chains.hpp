#pragma once

#include <vector>

#include "kempe/difficulty/explainer/links.hpp"

namespace kempe::explainer {

// Explainer's forcing chains, which lead from a literal to its opposite, and its cycles, which lead back to it.
// The lengths of all forcing chains come at once, from rows of bits that grow by a link at a time.
class StaticChains {
 public:
  // Best first.
  std::vector<Finding> find(const Net& net, Want want);

 private:
  struct Chain {
    Literal source;
    std::vector<Link> cycle;  // from the last link back to the first; empty for a forcing chain
    std::vector<Node> victims;
  };

  int find_forcing(Shape shape);
  void list_ends(Shape shape);
  bool may_start_mixed_cycle(Node source, int links) const;
  void find_narrow_cycles(Shape shape, int shortest);
  void find_cycles(Shape shape, int shortest);
  void close_cycles(Shape shape, Node source, int most_links);
  void judge_cycle(Shape shape, Node source, std::span<const Links::Hop> hops, int last, Link closing);
  Finding forcing_finding(const Chain& chain, const Rank& rank);
  Finding cycle_finding(const Chain& chain, const Rank& rank) const;

  const Net* net_ = nullptr;
  Want want_ = Want::kBest;
  Links links_;
  BestChains best_;
  std::vector<Chain> chains_;
  // What each node turns off within so many links, for mixed chains and for the others.
  std::vector<BitMatrix> mixed_offs_;
  std::vector<BitMatrix> narrow_offs_;
  int mixed_levels_ = 0;
  int shortest_ = 0;  // of the mixed forcing chains
  std::vector<Node> sources_;
  std::vector<Link> ends_;  // a node and two of its partners
  BitMatrix seen_;          // what conflicts with each half of a cycle
  Chain draft_;
  std::uint64_t cycles_judged_ = 0;
};

}  // namespace kempe::explainer
