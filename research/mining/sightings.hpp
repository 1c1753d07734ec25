#pragma once

// The first stage of mining: where the known rules stall, the small sets of truths that would go on.

#include <memory>
#include <vector>

#include "kempe/solver/solver.hpp"

namespace kempe {

// A position of a puzzle with one solution, in which the known rules have no step.
struct Stall {
  Position position;
  Filling solution;
};

// Truths that remove a candidate, with no smaller set that does.
struct Sighting {
  std::shared_ptr<const Position> position;
  Candidate victim;
  Truths truths;
};

// All that are open at the stall, up to three truths. Then it applies the smallest and lets the known rules go on,
// again and again, since larger patterns show only where the smaller ones are used up. Where there is none, it goes on
// from a digit of the solution, to meet the patterns of the later grid too.
std::vector<Sighting> find_sightings(const Stall& stall, Solver& known, int most_truths, bool assume_unique,
                                     const Deadline& deadline);

// An empty grid in which only the sighting's truths are narrowed. A rule that removes the victim here does so by the
// same pattern, and not by chance.
Position in_isolation(const Sighting& sighting);

}  // namespace kempe
