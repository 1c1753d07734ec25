// Each premise has a switch, which is passed to Z3 as an assumption. A premise is dropped if the others still give the
// claim, and with it go all that the new core does not use. Clauses are slow to add up the sums of several houses, so
// where the premises are few and have a sum, each question goes to the checker's arithmetic instead.

#include "kempe/encodings/premise_core.hpp"

#include <algorithm>
#include <map>

#include "kempe/encodings/candidate_bits.hpp"
#include "kempe/encodings/check/decider.hpp"
#include "kempe/encodings/relation_clauses.hpp"

namespace kempe {
namespace {

class CoreSearch {
 public:
  CoreSearch(const Geometry& geometry, Assertion claim, const ClosedFinder& find_closed, const Deadline& deadline)
      : geometry_(geometry),
        claim_(claim),
        find_closed_(find_closed),
        deadline_(deadline),
        circuit_(deadline),
        solver_(circuit_),
        bits_(geometry, circuit_) {}

  std::optional<Premises> run(Premises premises) {
    constexpr int kMostForArithmetic = 120;
    const auto has_sum = [&](int place) { return !geometry_.definitions()[place].linears.empty(); };
    if (premises.size() <= kMostForArithmetic && std::ranges::any_of(premises.constraints, has_sum)) decider_.emplace();
    circuit_.require({claim_.holds ? -bits_(claim_.candidate) : bits_(claim_.candidate)});
    std::ranges::stable_sort(premises.truths, {}, &Candidates::size);
    premises.unless.resize(premises.closed.size());
    for (const int place : premises.constraints) counted_.push_back(add_constraint(place));
    for (const Candidates& truth : premises.truths) counted_.push_back(add_switched({}, truth));
    for (std::size_t i = 0; i < premises.closed.size(); ++i) {
      closed_.push_back(add_switched(premises.closed[i], premises.unless[i]));
    }
    if (!gives_claim(true)) return std::nullopt;
    minimise(counted_, true);
    minimise(closed_, false);
    Premises kept;
    for (const Bit each : counted_) {
      const Switched& own = switched_[each];
      own.constraint ? kept.constraints.push_back(*own.constraint) : kept.truths.push_back(own.then);
    }
    std::ranges::sort(kept.constraints);
    for (const Bit each : closed_) {
      kept.closed.push_back(switched_[each].all);
      kept.unless.push_back(switched_[each].then);
    }
    return kept;
  }

 private:
  // A statement, or else a constraint.
  struct Switched {
    Candidates all;
    Candidates then;
    std::optional<int> constraint;
  };

  Bit add_switched(const Candidates& all, const Candidates& then) {
    const Bit is_on = circuit_.input();
    Bits clause = bits_.clause(all, -1);
    for (const Candidate each : then) clause.push_back(bits_(each));
    clause.insert(clause.begin(), -is_on);
    circuit_.require(clause);
    switched_[is_on] = {all, then};
    return is_on;
  }

  Bit add_constraint(int place) {
    const Bit is_on = circuit_.input();
    if (!decider_) require_constraint(circuit_, geometry_, place, std::ref(bits_), is_on);
    switched_[is_on] = {.constraint = place};
    return is_on;
  }

  Bits switches() const {
    Bits all = counted_;
    all.insert(all.end(), closed_.begin(), closed_.end());
    return all;
  }

  // The candidates that hold, if the premises that are on allow the claim to be false.
  std::optional<Candidates> counter_model() {
    if (!decider_) return solver_.solve(deadline_, switches()) ? std::optional(bits_.held(solver_)) : std::nullopt;
    Statements statements;
    std::vector<int> constraints;
    for (const Bit each : switches()) {
      const Switched& own = switched_[each];
      own.constraint ? constraints.push_back(*own.constraint) : statements.push_back({own.all, own.then});
    }
    statements.push_back(claim_.holds ? Statement::fails(claim_.candidate) : Statement::holds(claim_.candidate));
    return decider_->find_model(geometry_, statements, constraints, deadline_);
  }

  // If so, only the switches of the core stay on.
  bool gives_claim(bool may_add_closed) {
    while (const std::optional<Candidates> held = counter_model()) {
      if (!may_add_closed || !find_closed_) return false;
      const Candidates entry = find_closed_(*held);
      if (entry.empty()) return false;
      closed_.push_back(add_switched(entry, {}));
    }
    if (decider_) return true;
    counted_ = solver_.core(counted_);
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
  Assertion claim_;
  const ClosedFinder& find_closed_;
  const Deadline& deadline_;
  Circuit circuit_;
  CircuitSolver solver_;
  CandidateBits bits_;
  std::optional<Decider> decider_;
  std::map<Bit, Switched> switched_;
  Bits counted_;  // the constraints and the truths
  Bits closed_;
};

}  // namespace

std::optional<Premises> minimal_premises(const Geometry& geometry, const Premises& premises, Assertion claim,
                                         const ClosedFinder& find_closed, const Deadline& deadline) {
  return CoreSearch(geometry, claim, find_closed, deadline).run(premises);
}

}  // namespace kempe
