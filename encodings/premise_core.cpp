// Each premise has a switch, which is passed to Z3 as an assumption. A premise is dropped if the others still give the
// claim, and with it go all that the new core does not use.

#include "kempe/encodings/premise_core.hpp"

#include <algorithm>
#include <cassert>
#include <map>

#include "kempe/encodings/prove/circuit_solver.hpp"

namespace kempe {
namespace {

class CoreSearch {
 public:
  CoreSearch(const Geometry& geometry, const ClosedFinder& find_closed, const Deadline& deadline)
      : geometry_(geometry), find_closed_(find_closed), deadline_(deadline), circuit_(deadline), solver_(circuit_) {}

  std::optional<Premises> run(Premises premises, Assertion claim) {
    circuit_.require({claim.holds ? -bit_of(claim.candidate) : bit_of(claim.candidate)});
    std::ranges::stable_sort(premises.truths, {}, &Candidates::size);
    for (const Candidates& truth : premises.truths) truths_.push_back(add_switched(truth, 1));
    for (const Candidates& entry : premises.closed) closed_.push_back(add_switched(entry, -1));
    if (!gives_claim(true)) return std::nullopt;
    minimise(truths_, true);
    minimise(closed_, false);
    Premises kept;
    for (const Bit each : truths_) kept.truths.push_back(switched_[each]);
    for (const Bit each : closed_) kept.closed.push_back(switched_[each]);
    return kept;
  }

 private:
  Bit bit_of(Candidate own) {
    if (const auto known = bits_.find(own); known != bits_.end()) return known->second;
    const Bit bit = circuit_.input();
    const auto add_conflict = [&](Candidate other) {
      assert(geometry_.conflict(own, other));
      if (const auto known = bits_.find(other); known != bits_.end()) circuit_.require({-bit, -known->second});
    };
    for (const Digit digit : geometry_.digits().without(own.digit)) add_conflict({own.cell, digit});
    for (const Cell peer : geometry_.peers(own.cell)) add_conflict({peer, own.digit});
    return bits_[own] = bit;
  }

  Bit add_switched(const Candidates& candidates, int sign) {
    const Bit is_on = circuit_.input();
    Bits clause = {-is_on};
    for (const Candidate candidate : candidates) clause.push_back(sign * bit_of(candidate));
    circuit_.require(clause);
    switched_[is_on] = candidates;
    return is_on;
  }

  Bits switches() const {
    Bits all = truths_;
    all.insert(all.end(), closed_.begin(), closed_.end());
    return all;
  }

  // If so, only the switches of the core stay on.
  bool gives_claim(bool may_add_closed) {
    while (solver_.solve(deadline_, switches())) {
      if (!may_add_closed || !find_closed_) return false;
      Candidates held;
      for (const auto& [candidate, bit] : bits_) {
        if (solver_.holds(bit)) held.push_back(candidate);
      }
      const Candidates entry = find_closed_(held);
      if (entry.empty()) return false;
      closed_.push_back(add_switched(entry, -1));
    }
    truths_ = solver_.core(truths_);
    closed_ = solver_.core(closed_);
    return true;
  }

  // From the back, where the widest truths are. Those that are needed gather at the front, and every core has them.
  void minimise(Bits& on, bool may_add_closed) {
    for (std::size_t needed = 0; needed < on.size();) {
      const Bit tried = on.back();
      on.pop_back();
      if (!gives_claim(may_add_closed)) on.insert(on.begin() + static_cast<std::ptrdiff_t>(needed++), tried);
    }
  }

  const Geometry& geometry_;
  const ClosedFinder& find_closed_;
  const Deadline& deadline_;
  Circuit circuit_;
  CircuitSolver solver_;
  std::map<Candidate, Bit> bits_;
  std::map<Bit, Candidates> switched_;
  Bits truths_;
  Bits closed_;
};

}  // namespace

std::optional<Premises> minimal_premises(const Geometry& geometry, const Premises& premises, Assertion claim,
                                         const ClosedFinder& find_closed, const Deadline& deadline) {
  return CoreSearch(geometry, find_closed, deadline).run(premises, claim);
}

}  // namespace kempe
