#pragma once

#include <climits>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "kempe/difficulty/explainer/move.hpp"
#include "kempe/difficulty/explainer/net.hpp"

namespace kempe::explainer {

// The kinds of chain, in the order that breaks a tie in score and length.
enum class Shape : std::uint8_t { kDouble, kOneDigit, kBivalue, kMixed, kCell, kHouse, kContradiction };

// A chain's score is the base of its technique and a tenth for each of the lengths 6, 8, 10, 14, 18, 26, 34... that it
// exceeds. Its length is its number of literals, with those of the chains nested in it.
struct Rank {
  Rank() = default;
  Rank(double base, int chain_length, Shape chain_shape, std::uint64_t scan_order);

  double score = 0;
  int length = 0;
  Shape shape = Shape::kDouble;
  std::uint64_t order = 0;  // within its shape

  bool operator<(const Rank& other) const {
    return std::tie(score, length, shape, order) < std::tie(other.score, other.length, other.shape, other.order);
  }
};

// A step needs only the best chain. A chain that nests others needs the best for each candidate, with its premises.
enum class Want { kBest, kEach };

// A chain as the chain that nests it sees it.
struct Finding {
  Move move;
  int length = 0;
  std::vector<int> truths;     // with kEach: the truths that it leans on
  std::uint64_t identity = 0;  // with kEach: a hash of its literals

  void add_to_identity(const Net& net, Literal literal, int branch);
};

// Keeps the chains that are wanted. A finder knows them by the numbers that it gives them.
class BestChains {
 public:
  struct Entry {
    Rank rank;
    int chain = 0;
  };

  void restart(const Net& net, Want want);

  // Whether a chain of this rank could still be kept.
  bool may_keep(const Rank& rank) const { return keeps_each_ || kept_[0].chain < 0 || rank < kept_[0].rank; }
  // Among chains of one base, none that is longer than this is kept for the conclusion.
  int longest(Literal conclusion) const;
  // Whether it is kept.
  bool offer(const Entry& entry, std::span<const Node> victims);
  bool offer(const Entry& entry, Literal conclusion);
  // Best first.
  std::vector<Entry> entries() const;

 private:
  const Net* net_ = nullptr;
  bool keeps_each_ = false;
  std::vector<Entry> kept_;  // one for each node, or one for all
};

// Removes a candidate that is off, or places one that is on and removes the rest of its cell.
Move move_for(const Net& net, Literal conclusion, Score score);

}  // namespace kempe::explainer
