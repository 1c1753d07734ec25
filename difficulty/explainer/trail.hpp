#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "kempe/core/bit_matrix.hpp"
#include "kempe/difficulty/explainer/best_chains.hpp"

namespace kempe::explainer {

// What may follow from an assumption. kStatic uses only truths that had two candidates from the start. kOneDigit
// uses no cell, and kDynamic uses everything.
enum class Logic { kOneDigit, kStatic, kDynamic };

// All that follows from one literal, in the order in which Explainer finds it, up to the first contradiction. A literal
// keeps its first reason, which need not be its shortest.
//
// A join is what has several parents: a candidate that is on because the rest of a truth is off, or a nested finding.
// Join 0 is the assumption. Each candidate that is off hangs on one join.
class Trail {
 public:
  struct Join {
    int node = -1;    // the candidate that is on, if any
    int reason = -1;  // its truth, or else the number of the nested finding
  };
  struct Off {
    Node node = 0;
    std::uint16_t join = 0;
  };
  // A literal with its place in the trail.
  struct Event {
    Literal literal;
    int join = 0;
  };
  struct Nested {
    std::uint64_t identity = 0;
    int length = 0;
  };

  // `tallies` is the caller's memory, in use until the trail is finished.
  void start(const Net& net, Literal source, Logic logic, std::vector<Tally>& tallies);
  // Turns off those of the victims that are not off yet, for the reason that the parents are. Then call resume().
  void add_nested(std::span<const Node> parents, std::span<const Node> victims, Nested nested);
  void resume(std::vector<Tally>& tallies);

  std::span<const Join> joins() const { return {joins_.data(), join_count_}; }
  std::span<const Off> offs() const { return {offs_.data(), off_count_}; }
  // From 1 in the order found, among the literals of its sign; 0 if it does not follow.
  int place_of(Literal literal) const { return places_[2 * literal.node + static_cast<int>(literal.on)]; }
  Event event(Literal literal) const {
    assert(place_of(literal) != 0);
    return {literal, literal.on ? place_of(literal) - 1 : offs_[place_of(literal) - 1].join};
  }
  // A candidate that is both on and off. The later of the two has no place.
  const std::optional<std::pair<Event, Event>>& contradiction() const { return contradiction_; }

  // The rest is for a finished trail, after measure().
  void measure();
  // The number of literals that the event rests on, itself included.
  int length(Event event) const { return lengths_[event.join] + static_cast<int>(!event.literal.on); }
  // The total length of the nested chains that it rests on, and a list of them.
  int nested_length(Event event) const { return nested_.empty() ? 0 : nested_lengths_[event.join]; }
  void list_nested(Event event, std::vector<Nested>& list) const;
  // Adds what the event rests on to the truths and the identity of the finding.
  void explain(Event event, int branch, Finding& finding) const;

 private:
  template <Logic kLogic>
  void propagate(std::vector<Tally>& tallies, std::size_t next_join);
  template <Logic kLogic>
  bool turn_off_conflicting(std::size_t join);
  std::size_t measured_joins() const;

  const Net* net_ = nullptr;
  std::vector<std::uint16_t> places_;
  std::vector<Join> joins_;
  std::vector<Off> offs_;
  std::size_t join_count_ = 0;
  std::size_t off_count_ = 0;
  std::size_t next_off_ = 0;
  std::optional<std::pair<Event, Event>> contradiction_;

  std::vector<Nested> nested_;
  std::vector<Node> nested_parents_;
  std::vector<std::size_t> nested_ends_;

  bool is_measured_ = false;
  BitMatrix
      ancestors_;  // of each join: a column for each join, then for each off. The last row marks the nested joins.
  std::vector<int> lengths_;
  std::vector<int> nested_lengths_;
};

}  // namespace kempe::explainer
