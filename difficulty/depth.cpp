// Trial and error over singles, in Berthier's sense. Removing a candidate never makes another harder to refute, so the
// order of the trials does not matter.
#include "kempe/difficulty/depth.hpp"

#include <vector>

#include "kempe/difficulty/scale_support.hpp"
#include "kempe/rules/engines/trail.hpp"

namespace kempe {
namespace {

// Removes all that trials of this depth refute. Returns false on a contradiction.
bool reduce(const Network& network, Trail& trail, int depth, const Deadline& deadline) {
  if (depth == 0) return true;
  deadline.throw_if_passed();
  std::vector<int> survived(network.size(), -1);  // for each candidate, the removals made when it last did
  int removals = 0;
  for (int candidate = 0, idle = 0; idle < network.size(); candidate = (candidate + 1) % network.size(), ++idle) {
    if (!trail.is_open(candidate) || survived[candidate] == removals) continue;
    const int start = trail.time();
    trail.place(candidate);
    const bool survives = trail.follow_singles() && reduce(network, trail, depth - 1, deadline);
    if (survives) {
      // Whatever else is true in a trial that survives would survive its own.
      for (const int other : trail.since(start)) {
        if (trail.is_true(other)) survived[other] = removals;
      }
    }
    trail.undo(start);
    if (survives) continue;
    trail.remove(candidate);
    if (!trail.follow_singles()) return false;
    ++removals;
    idle = 0;
  }
  return true;
}

}  // namespace

int trial_depth(const Position& position, const Deadline& deadline) {
  require_scale("depth", position.geometry());
  const Network network(position);
  Trail trail(network);
  trail.notice_first_singles();
  if (!trail.follow_singles()) return 0;
  int depth = 0;
  // No deeper trial helps a position with several solutions once a trial can fill every cell.
  while (trail.time() < network.size() && depth <= position.geometry().cell_count()) {
    if (!reduce(network, trail, ++depth, deadline)) break;
  }
  return depth;
}

}  // namespace kempe
