#pragma once

#include <map>

#include "kempe/core/conflicts.hpp"
#include "kempe/encodings/circuit_solver.hpp"

namespace kempe {

// A variable for each candidate that is asked for, with its conflicts.
class CandidateBits {
 public:
  CandidateBits(const Geometry& geometry, Circuit& circuit) : geometry_(geometry), circuit_(circuit) {}

  Bit operator()(Candidate own) {
    if (const auto known = bits_.find(own); known != bits_.end()) return known->second;
    const Bit bit = circuit_.input();
    for_each_conflict(geometry_, own, [&](Candidate other) {
      if (const auto known = bits_.find(other); known != bits_.end()) circuit_.require({-bit, -known->second});
    });
    return bits_[own] = bit;
  }

  // That one of them holds, or with a sign of -1 that one fails.
  Bits clause(const Candidates& candidates, int sign) {
    Bits bits;
    bits.reserve(candidates.size());
    for (const Candidate candidate : candidates) bits.push_back(sign * (*this)(candidate));
    return bits;
  }

  // In the solver's last model, sorted.
  Candidates held(const auto& solver) const {
    Candidates held;
    for (const auto& [candidate, bit] : bits_) {
      if (solver.holds(bit)) held.push_back(candidate);
    }
    return held;
  }

 private:
  const Geometry& geometry_;
  Circuit& circuit_;
  std::map<Candidate, Bit> bits_;
};

}  // namespace kempe
