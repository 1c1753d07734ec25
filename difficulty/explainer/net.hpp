#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "kempe/difficulty/explainer/board.hpp"

namespace kempe::explainer {

// An undecided candidate, numbered by cell and digit.
using Node = std::uint16_t;
static_assert(kMaxSize * kMaxSize * kMaxSize < UINT16_MAX);

// A candidate taken as true ("on") or false ("off").
struct Literal {
  Node node = 0;
  bool on = false;
};

// How many candidates a truth has left, and the sum of their nodes, which names the last one.
class Tally {
 public:
  void add(Node node) { value_ += kOne + node; }
  void drop(Node node) { value_ -= kOne + node; }
  bool is_single() const { return value_ / kOne == 1; }
  Node last() const {
    assert(is_single());
    return static_cast<Node>(value_);
  }

 private:
  static constexpr std::uint32_t kOne = 1U << 24U;
  std::uint32_t value_ = 0;
};

// A board as a graph for chains to walk. Every list is in the order in which Explainer walks it.
class Net {
 public:
  // The board must have no single that still removes something. It must outlive the use of the net.
  void build(const Board& board);

  const Board& board() const { return *board_; }
  int size() const { return size_; }
  Candidate candidate(Node node) const { return candidates_[node]; }
  Node node(Candidate candidate) const {
    const Node found = nodes_[candidate.cell * digits_ + candidate.digit];
    assert(found < size_ && candidates_[found] == candidate);
    return found;
  }

  // The candidates that cannot hold with this one, those of its own cell first.
  std::span<const Node> conflicts(Node node) const { return conflicts_[node]; }
  std::span<const Node> cell_conflicts(Node node) const { return conflicts(node).first(in_cell_[node]); }
  std::span<const Node> house_conflicts(Node node) const { return conflicts(node).subspan(in_cell_[node]); }
  std::size_t conflict_count() const { return conflicts_.all().size(); }
  // The truth of its cell first.
  std::span<const int> truths(Node node) const { return truths_[node]; }
  const std::vector<Tally>& tallies() const { return tallies_; }

  template <class Visit>
  void each_member(int truth, Visit visit) const {
    for (const int option : board_->options(truth)) visit(node(board_->layout().candidate(truth, option)));
  }

 private:
  const Board* board_ = nullptr;
  int size_ = 0;
  int digits_ = 0;
  Candidates candidates_;
  std::vector<Node> nodes_;
  std::vector<std::uint8_t> in_cell_;  // how many of each node's conflicts are in its cell
  Lists<Node> conflicts_;
  Lists<int> truths_;
  std::vector<Tally> tallies_;
};

}  // namespace kempe::explainer
