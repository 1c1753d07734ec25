#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/geometry.hpp"

namespace kempe {

struct Premises {
  std::vector<Candidates> truths;
  std::vector<Candidates> closed;
  std::vector<int> constraints;    // places in the puzzle's list
  std::vector<Candidates> unless;  // as in Step

  // Closed entries are free.
  int size() const { return static_cast<int>(truths.size() + constraints.size()); }
};

// That a candidate holds, or that it does not.
struct Assertion {
  Candidate candidate;
  bool holds = false;
};

// Gives a closed entry that needs no `unless` among candidates that do not conflict, or none.
using ClosedFinder = std::function<Candidates(const Candidates& held)>;

// Those of the premises that give the claim with none to spare, from Z3's unsatisfiable cores, or nothing if all of
// them together do not give it. `find_closed`, if there is one, supplies further closed entries. Throws TimedOut.
std::optional<Premises> minimal_premises(const Geometry& geometry, const Premises& premises, Assertion claim,
                                         const ClosedFinder& find_closed, const Deadline& deadline);

}  // namespace kempe
