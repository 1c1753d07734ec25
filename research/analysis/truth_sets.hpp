#pragma once

#include <functional>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// The closed two-digit system through this filled cell of a partial filling, or none.
Candidates closed_system_at(const Position& position, const Filling& filling, Cell cell);
// The same through any of these candidates, which must not conflict.
Candidates closed_system_among(const Position& position, const Candidates& held);

// Lists all the small sets of truths that decide a candidate. It needs a solution, so it is no rule: it explains what
// is already known.
class TruthSets {
 public:
  struct Limits {
    int size = 1;           // the most truths in a set
    int widest = kMaxSize;  // the most candidates in a truth
    long effort = 0;        // the most sets to try
    Deadline deadline;
  };
  // Gets a set, and returns whether to look for more.
  using Visitor = std::function<bool(const Truths&)>;

  // All must outlive it. With `uses_closed`, closed two-digit systems are ruled out free of charge.
  TruthSets(const Position& position, const Filling& solution, bool uses_closed);

  // One of each list of candidates that some truth has.
  const std::vector<Candidates>& truths() const { return members_; }
  // Visits every minimal set within the limits, and perhaps others that decide the candidate. Returns false if it was
  // stopped or ran out of effort. Throws TimedOut.
  bool search(Candidate candidate, const Limits& limits, const Visitor& visit);

 private:
  bool extend();
  bool find_model();
  bool hold(Candidate candidate);
  bool is_live(Candidate candidate) const;
  bool is_met(int truth) const;
  std::vector<Cell> cells_to_clear() const;
  std::vector<int> broken_truths() const;

  const Position& position_;
  const Geometry& geometry_;
  const Filling& solution_;
  bool uses_closed_;
  Truths names_;
  std::vector<Candidates> members_;
  std::vector<std::vector<int>> truths_at_;  // those that the solution meets in each cell
  std::vector<std::vector<Cell>> home_;      // where the solution has each digit in each house

  Candidate target_;
  Limits limits_;
  const Visitor* visit_ = nullptr;
  std::vector<int> chosen_;
  std::vector<char> banned_;
  Candidates held_;
};

}  // namespace kempe
