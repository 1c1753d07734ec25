#pragma once

#include <functional>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// The closed two-digit system through this filled cell of a partial filling, or none. Its swap keeps every conflict and
// constraint, whatever the other cells hold.
Candidates closed_system_at(const Position& position, const Filling& filling, Cell cell);
// The same through any of these candidates, which must not conflict.
Candidates closed_system_among(const Position& position, const Candidates& held);

// Lists all the small sets of truths and constraints that decide a candidate. It needs a solution, so it is no rule: it
// explains what is already known.
class TruthSets {
 public:
  struct Limits {
    int size = 1;           // the most truths and constraints in a set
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
  // Those of the set that is being visited.
  std::vector<int> chosen_constraints() const;

 private:
  bool spend(long effort);
  bool extend();
  bool find_model();
  bool meet_constraints();
  bool hold(Candidate candidate);
  bool is_truth(int premise) const { return premise < std::ssize(members_); }
  bool is_live(Candidate candidate) const;
  bool is_met(int truth) const;
  std::vector<Cell> cells_to_clear() const;
  std::vector<int> broken_premises() const;

  const Position& position_;
  const Geometry& geometry_;
  const Filling& solution_;
  bool uses_closed_;
  Truths names_;
  std::vector<Candidates> members_;
  // A premise is a truth by its place, or a constraint by its place after those.
  std::vector<std::vector<int>> premises_at_;          // those that the solution meets in each cell
  std::vector<std::vector<Cell>> cited_;               // the cells of each constraint
  std::vector<std::vector<std::vector<Cell>>> homes_;  // of each cell and digit: the peers that have it in the solution

  Candidate target_;
  Limits limits_;
  const Visitor* visit_ = nullptr;
  std::vector<int> chosen_;
  std::vector<char> banned_;
  Candidates held_;
};

}  // namespace kempe
