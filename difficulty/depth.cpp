// Trial and error over singles, in Berthier's sense. Removing a candidate never makes another harder to refute, so the
// order of the trials does not matter.
#include "kempe/difficulty/depth.hpp"

#include <cstdint>
#include <vector>

#include "kempe/difficulty/explainer/net.hpp"

namespace kempe {
namespace {

using explainer::Net;
using explainer::Node;

enum class Value : std::uint8_t { kOpen, kOn, kOff };

struct State {
  std::vector<Value> values;
  std::vector<explainer::Tally> tallies;
  int open = 0;
};

class Trials {
 public:
  Trials(const Net& net, const Deadline& deadline) : net_(net), deadline_(deadline) {}

  int depth() {
    State state{std::vector<Value>(net_.size()), net_.tallies(), net_.size()};
    int depth = 0;
    // No deeper trial helps a position with several solutions once a trial can fill every cell.
    while (state.open > 0 && depth <= net_.board().open_cells()) {
      rooms_.resize(++depth);
      if (!reduce(state, depth)) break;
    }
    return depth;
  }

 private:
  struct Room {
    State trial;
    std::vector<int> survived;  // for each node, the removals made when it last did
  };

  void turn_off(State& state, Node node) {
    state.values[node] = Value::kOff;
    --state.open;
    for (const int truth : net_.truths(node)) {
      explainer::Tally& tally = state.tallies[truth];
      tally.drop(node);
      if (!tally.is_single() || state.values[tally.last()] == Value::kOn) continue;
      state.values[tally.last()] = Value::kOn;
      --state.open;
      ons_.push_back(tally.last());
    }
  }

  // Sets an open candidate and follows the singles. False on a contradiction.
  bool suppose(State& state, Node node, bool on) {
    ons_.clear();
    if (on) {
      state.values[node] = Value::kOn;
      --state.open;
      ons_.push_back(node);
    } else {
      turn_off(state, node);
    }
    for (std::size_t next = 0; next < ons_.size(); ++next) {  // NOLINT(modernize-loop-convert): the list grows
      for (const Node rival : net_.rivals(ons_[next])) {
        if (state.values[rival] == Value::kOn) return false;
        if (state.values[rival] == Value::kOpen) turn_off(state, rival);
      }
    }
    return true;
  }

  // Removes all that trials of this depth refute. False on a contradiction.
  bool reduce(State& state, int depth) {
    if (depth == 0) return true;
    deadline_.throw_if_passed();
    auto& [trial, survived] = rooms_[depth - 1];
    survived.assign(net_.size(), -1);
    int removals = 0;
    for (int node = 0, idle = 0; idle < net_.size(); node = (node + 1) % net_.size(), ++idle) {
      if (state.values[node] != Value::kOpen || survived[node] == removals) continue;
      trial = state;
      if (suppose(trial, node, true) && reduce(trial, depth - 1)) {
        // Whatever else is on in a trial that survives would survive its own.
        for (int other = 0; other < net_.size(); ++other) {
          survived[other] = trial.values[other] == Value::kOn ? removals : survived[other];
        }
        continue;
      }
      if (!suppose(state, node, false)) return false;
      ++removals;
      idle = 0;
    }
    return true;
  }

  const Net& net_;
  const Deadline& deadline_;
  std::vector<Room> rooms_;  // one for each depth
  std::vector<Node> ons_;
};

}  // namespace

int trial_depth(const Position& position, const Deadline& deadline) {
  const auto layout = explainer::Layout::of(position.shared_geometry());
  explainer::Board board(*layout, position);
  for (std::size_t next = 0; next < board.singles().size(); ++next) {
    const int truth = board.singles()[next];
    if (board.options(truth).any()) board.place(layout->candidate(truth, board.options(truth).front()));
  }
  if (board.is_solved()) return 0;
  Net net;
  net.build(board);
  return Trials(net, deadline).depth();
}

}  // namespace kempe
