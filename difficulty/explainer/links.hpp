#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kempe/core/bit_matrix.hpp"
#include "kempe/difficulty/explainer/best_chains.hpp"

namespace kempe::explainer {

// With `from` on, `via` is off, and then `to` is the last candidate of the truth.
struct Link {
  Node from = 0;
  Node via = 0;
  Node to = 0;
  Shape shape = Shape::kMixed;  // the narrower one, if it has one
  int truth = 0;

  bool fits(Shape chain) const {
    return static_cast<int>(chain == Shape::kMixed) + static_cast<int>(chain == shape) != 0;
  }
};

// The implications of a net that need no memory: a candidate turns off one that conflicts with it, and so turns on that
// one's partner in a truth of two. A chain of the shape kOneDigit stays with its digit, and one of the shape kBivalue
// has only cells for truths.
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
  // For each node, those that conflict with it.
  const BitMatrix& conflicts() const { return conflicts_; }
  // What the node implies if it is off.
  std::span<const Link> partners(Node node) const { return partners_[node]; }
  std::span<const Link> all_partners() const { return partners_.all(); }
  // What it implies if it is on.
  std::span<const Link> onward(Node node) const { return onward_[node]; }
  // All of those that fit the shape, until the next call.
  std::span<const Link> all(Shape shape);
  // Fewer of them: those on or between cycles.
  std::span<const Link> near_cycles(Shape shape);

  // The breadth-first tree of what follows from the literal, up to this many links. It lasts until the next search.
  std::span<const Hop> search(Shape shape, Literal source, int depth);

 private:
  const Net* net_ = nullptr;
  BitMatrix conflicts_;
  Lists<Link> partners_;
  Lists<Link> onward_;
  std::vector<Link> chosen_;
  std::vector<std::uint8_t> ends_;  // for each node, a bit for a link in and one for a link out
  std::vector<Hop> hops_;
  std::vector<unsigned> seen_;  // the last search to reach each node
  unsigned searches_ = 0;
};

}  // namespace kempe::explainer
