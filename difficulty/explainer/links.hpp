#pragma once

#include <array>
#include <span>
#include <vector>

#include "kempe/difficulty/explainer/bit_rows.hpp"
#include "kempe/difficulty/explainer/contest.hpp"

namespace kempe::explainer {

// With `via` off, `to` is the last candidate of the truth.
struct Link {
  Node via = 0;
  Node to = 0;
  int truth = 0;
};

// The implications of a net that need no memory: a candidate turns off a rival, and so turns on the rival's partner in
// a truth of two. A chain of the shape kOneDigit stays with its digit, and one of the shape kBivalue has only cells
// for truths.
class Links {
 public:
  // A candidate that a search has turned on.
  struct Hop {
    Link link;
    int parent = -1;
    int depth = 0;
  };

  void build(const Net& net);

  const Net& net() const { return *net_; }
  const BitRows& rivals() const { return rivals_; }
  // What the node implies if it is off.
  std::span<const Link> partners(Node node) const { return partners_[node]; }
  bool allows(Shape shape, const Link& link) const {
    return shape == Shape::kMixed || (link.truth < cells_) == (shape == Shape::kBivalue);
  }
  // What each node implies if it is on.
  const Lists<Link>& onward(Shape shape);

  // The breadth-first tree of what follows from the literal, up to this many links. It lasts until the next search.
  std::span<const Hop> search(Shape shape, Literal source, int depth);

 private:
  void narrow(Shape shape, Lists<Link>& lists) const;

  const Net* net_ = nullptr;
  int cells_ = 0;
  BitRows rivals_;
  Lists<Link> partners_;
  Lists<Link> mixed_;
  std::array<Lists<Link>, 2> narrowed_;
  std::array<bool, 2> is_narrowed_{};
  std::vector<Hop> hops_;
  std::vector<unsigned> seen_;  // the last search to reach each node
  unsigned searches_ = 0;
};

}  // namespace kempe::explainer
