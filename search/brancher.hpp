#pragma once

#include <optional>
#include <vector>

#include "kempe/search/propagator.hpp"

namespace kempe {

// Chooses the candidate to try next, and learns from what each try did.
class Brancher {
 public:
  explicit Brancher(const Geometry& geometry);

  // None once every cell has one candidate.
  std::optional<Candidate> choose(const RelationPropagator& propagator);
  // To be told of each choice, once it is propagated.
  void learn(Candidate choice, const RelationPropagator& propagator, bool is_alive);

 private:
  // Four digits side by side, which the compiler keeps in one vector.
  using Quad = float __attribute__((vector_size(16)));

  void weigh_cells(const RelationPropagator& propagator);
  std::optional<Candidate> choose_place(const RelationPropagator& propagator, float best) const;
  float cost_of(Candidate candidate) const;

  const Geometry& geometry_;
  int quads_;                       // for each cell or house
  std::vector<Quad> shares_;        // of the work that is left after trying each candidate
  std::vector<int> tries_;          // of each candidate
  std::vector<float> scales_;       // for each cell, lower the more relations it is in
  std::vector<Quad> house_costs_;   // of each digit
  std::vector<float> share_after_;  // so many candidates are removed
  int candidate_count_ = 0;         // at the last choice
};

}  // namespace kempe
