#pragma once

#include <functional>
#include <set>
#include <utility>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"
#include "kempe/core/random.hpp"

namespace kempe {

// Makes a killer with no givens and one solution. Each cell starts as a cage of its own, and cages that share a side
// are joined as long as that leaves one solution. Everything here throws TimedOut.
class CageJoiner {
 public:
  // Asked about a puzzle with one solution.
  using Allows = std::function<bool(const Position&)>;

  // The geometry is no graph. The cages come on top of its constraints.
  CageJoiner(GeometryPtr geometry, Filling solution, int largest_cage);

  // Joins two cages, if any two can be joined and that is allowed.
  bool join(Random& random, const Deadline& deadline, const Allows& allows);
  // A cage of one cell is as good as a given. This leaves none, or few where its attempts run out.
  void join_lone_cells(Random& random, const Deadline& deadline, const Allows& allows);

  int cage_count() const;
  Position puzzle() const { return puzzle_of(cages_); }

 private:
  using Cage = std::vector<Cell>;  // sorted

  using Pairs = std::vector<std::pair<int, int>>;  // places in `cages_`, the lower first

  int lone_cells() const;
  Pairs neighbours() const;
  Pairs joinable_pairs(Random& random) const;
  bool join_first(const Pairs& pairs, const Deadline& deadline, const Allows& allows);
  void break_up_round_lone_cells();
  Position puzzle_of(const std::vector<Cage>& cages) const;

  GeometryPtr geometry_;
  Filling solution_;
  int largest_cage_;
  std::vector<Cage> cages_;  // by their first cells
  std::set<Cage> refused_;   // not tried again, since other joins seldom help
};

}  // namespace kempe
