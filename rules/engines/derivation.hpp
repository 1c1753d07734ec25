#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "kempe/rules/engines/network.hpp"
#include "kempe/rules/engines/puzzle_relations.hpp"

namespace kempe {

// What follows from a supposed candidate, in order, with nothing that its end does not need. Candidates and truths are
// numbers of a Network.
//
// A `because` lists the earlier candidates that a line rests on: true ones for what they conflict with or complete,
// those that a refutation showed to be false, and for a narrowing the first that it changed. Supposed candidates are
// left out.
struct Derivation {
  // What a relation says: one of these candidates holds. With none, it ends the derivation.
  struct Narrowing {
    RelationPtr relation;
    Candidates left;
    Truths truths;
  };

  struct Line {
    int candidate = 0;
    int truth = 0;  // it is the last candidate of this truth,
    std::vector<int> because;
    std::shared_ptr<const Derivation> refutation;  // or else it is false by this,
    std::shared_ptr<const Narrowing> narrowing;    // or else it stands for this
  };

  std::optional<int> supposed;
  std::vector<Line> lines;
  // A contradiction ends in one of these.
  std::optional<int> emptied;    // the truth that is left with no candidate
  std::optional<int> completed;  // the closed entry that holds whole
  std::vector<int> because;
  std::vector<int> relies_on;  // all in a `because` here or deeper that was known before the supposition

  // Adds the numbers of the truths and lemmas that it cites to a list, unless they are there.
  void cite(std::vector<int>& truths) const;
  // Likewise what its narrowings cite.
  void cite_narrowings(Truths& truths, std::vector<int>& constraints) const;
};

}  // namespace kempe
