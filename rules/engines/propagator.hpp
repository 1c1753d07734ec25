#pragma once

// Follows constraints on a trail, where the trail itself follows singles. Each time that a relation's cells lose
// candidates it is asked again, and what it says is a finding: one of these candidates holds. They are the digits left
// to a cell, or the places of a digit that the relation must hold, and all that conflicts with each of them is removed.

#include <array>
#include <deque>
#include <vector>

#include "kempe/rules/engines/puzzle_relations.hpp"
#include "kempe/rules/engines/trail.hpp"

namespace kempe {

class Propagator {
 public:
  struct Finding {
    int relation = 0;
    int time = 0;  // of the trail, at which it made its first change
    // Its candidates are these digits in these of the relation's cells, counted from `first`. A contradiction has none.
    DigitSet digits;
    std::size_t first = 0;
    BitSet<1> places;
  };

  // The network must have all the open candidates of the position. It and the trail must outlive the propagator.
  Propagator(const Position& position, const Network& network, Trail& trail, RelationList relations);

  // Follows singles and relations in turn. Returns false once a truth is empty or a relation has no filling.
  bool follow();
  // Goes back as the trail does, and takes the trail with it.
  void undo(int time);
  // How many relations have been asked since the last call.
  long take_work() { return std::exchange(work_, 0); }

  // The finding that made a candidate true or false, or null.
  const Finding* finding_of(int candidate) const;
  // The one with no candidates, if there is a contradiction.
  const Finding* contradiction() const { return is_broken_ ? &findings_.back() : nullptr; }
  Candidates candidates_of(const Finding& finding) const;
  const RelationPtr& relation_of(const Finding& finding) const { return relations_[finding.relation]; }
  const Position& position() const { return position_; }

 private:
  void notice_changes();
  bool ask(int index);
  bool narrow_cell(int index, std::size_t place);
  bool hold_digit(int index, const Relation::Group& group, Digit digit);
  int add_finding(Finding finding);

  const Position& position_;
  const Network& network_;
  Trail& trail_;
  RelationList relations_;
  std::vector<std::vector<int>> relations_of_;  // each cell
  std::vector<DigitSet> digits_;                // of each cell, up to the time `noticed_`
  int noticed_ = 0;
  std::array<std::deque<int>, 2> waiting_;  // the puzzle's own relations go before the sums over houses
  std::vector<char> is_waiting_;
  std::vector<Finding> findings_;
  bool is_broken_ = false;
  long work_ = 0;
  std::vector<DigitSet> left_;  // these two are kept for their memory
  std::vector<DigitSet> held_;
};

}  // namespace kempe
