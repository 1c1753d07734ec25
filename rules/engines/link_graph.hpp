#pragma once

// The strong links of a position and the conflicts between their ends, from which all named chains are built.

#include <span>
#include <vector>

#include "kempe/core/bit_matrix.hpp"
#include "kempe/rules/engines/chain.hpp"
#include "kempe/rules/rule.hpp"

namespace kempe {

enum class LinkKind {
  kCell,   // the two candidates of a cell
  kHouse,  // the two places of a digit in a house
  kGroup,  // the places of a digit in a house, in two parts that each lie in another house
  kSet,    // two digits of an almost locked set of two or more cells
};

class LinkKinds {
 public:
  constexpr LinkKinds(std::initializer_list<LinkKind> kinds) {
    for (const LinkKind kind : kinds) bits_.insert(static_cast<int>(kind));
  }
  constexpr bool contains(LinkKind kind) const { return bits_.contains(static_cast<int>(kind)); }

 private:
  BitSet<1> bits_;
};

template <class Cells>
class LinkGraph {
 public:
  struct Link {
    LinkKind kind = LinkKind::kCell;
    int from = 0;
    int to = 0;
    int source = 0;  // the cell, the house, or the index of the set
    int truths = 1;
  };

  struct Node {
    Digit digit = 0;
    Cells cells;
    Cells sees;  // the digit's places that see all the cells
    bool is_single = false;
    int next_in_cell = -1;  // another node with the same first cell
  };

  // Takes house and group links only for `digits`, and sets of at most `largest_set` cells.
  LinkGraph(const Grid<Cells>& grid, StepSink& sink, LinkKinds kinds, DigitSet digits, int largest_set);

  int size() const { return static_cast<int>(nodes_.size()); }
  const Node& node(int index) const { return nodes_[index]; }
  // The links from a node, those with fewest truths first.
  std::span<const Link> links(int from) const {
    return {links_.data() + first_link_[from], links_.data() + first_link_[from + 1]};
  }
  // For each node, the nodes at the other end of its links, and the nodes that cannot hold with it.
  const BitMatrix& partners() const { return partners_; }
  const BitMatrix& rivals() const { return rivals_; }

  bool conflict(int one, int other) const {
    const Node& a = nodes_[one];
    const Node& b = nodes_[other];
    return a.digit == b.digit ? b.cells.within(a.sees) : a.is_single && a.cells == b.cells;
  }
  // Whether some candidate conflicts with both.
  bool have_victim(int one, int other) const {
    const Node& a = nodes_[one];
    const Node& b = nodes_[other];
    if (a.digit == b.digit) return a.sees.meets(b.sees) || (one == other && a.is_single);
    const auto is_seen = [](const Node& single, const Node& by) {
      return single.is_single && single.cells.within(by.sees);
    };
    return is_seen(a, b) || is_seen(b, a) || (conflict(one, other) && grid_.candidates(a.cells).size() > 2);
  }

  // Whether a loop removes anything. It is much cheaper than spelling the loop out.
  bool loop_has_victim(const std::vector<Link>& path) const;

  Chain spelled_out(const std::vector<Link>& path) const;

 private:
  StrongLink spelled_out(const Link& link) const;
  int node_for(Digit digit, const Cells& cells);
  void add_link(LinkKind kind, int one, int other, int source, int truths = 1);
  void add_house_links(House house, Digit digit, LinkKinds kinds);
  void add_set_links(const Cells& cells, DigitSet digits);
  void index_links();
  void add_conflicts(StepSink& sink);

  const Grid<Cells>& grid_;
  std::vector<Node> nodes_;
  std::vector<int> first_in_cell_;
  std::vector<Link> links_;
  std::vector<int> first_link_;
  BitMatrix partners_;
  BitMatrix rivals_;
  std::vector<Cells> sets_;
};

extern template class LinkGraph<NarrowCells>;
extern template class LinkGraph<WideCells>;

}  // namespace kempe
