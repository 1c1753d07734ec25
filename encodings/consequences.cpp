// Each model answers for all the candidates that it leaves open, so few of them need a question of their own.

#include "kempe/encodings/consequences.hpp"

#include <algorithm>

#include "kempe/encodings/candidate_bits.hpp"
#include "kempe/encodings/check/decider.hpp"
#include "kempe/encodings/prove/sat_solver.hpp"
#include "kempe/encodings/relation_clauses.hpp"

namespace kempe {
namespace {

// Whether the candidate can join those of a model, which are sorted. Each cell of a constraint is filled there.
bool can_join(const Geometry& geometry, const Premises& premises, const Candidates& held, Candidate candidate) {
  const auto conflicts = [&](Candidate each) { return geometry.conflict(each, candidate); };
  const auto holds = [&](Candidate each) { return each == candidate || std::ranges::binary_search(held, each); };
  for (std::size_t i = 0; i < premises.closed.size(); ++i) {
    if (std::ranges::all_of(premises.closed[i], holds) && std::ranges::none_of(premises.unless[i], holds)) return false;
  }
  return std::ranges::none_of(held, conflicts);
}

// The premises are clauses of one solver that is kept. Clauses are slow to add up, so among constraints a question that
// is not soon answered goes to the checker's arithmetic.
class PremiseModels {
 public:
  // Both must outlive it.
  PremiseModels(const Geometry& geometry, const Premises& premises, const Deadline& deadline)
      : geometry_(geometry),
        constraints_(premises.constraints),
        deadline_(deadline),
        statements_(one_of_each(premises.truths)),
        circuit_(deadline),
        solver_(circuit_),
        bits_(geometry, circuit_) {
    for (std::size_t i = 0; i < premises.closed.size(); ++i) {
      statements_.push_back({premises.closed[i], premises.unless[i]});
    }
    for (const int place : constraints_) require_constraint(circuit_, geometry, place, std::ref(bits_));
    for (const auto& [all, then] : statements_) {
      Bits clause;
      for (const Candidate each : all) clause.push_back(-bits_(each));
      for (const Candidate each : then) clause.push_back(bits_(each));
      circuit_.require(std::move(clause));
    }
  }

  // Something that follows, as a help to later questions.
  void learn(Assertion known) { circuit_.require({bit_of(known)}); }

  // The candidates that hold in a model, sorted.
  std::optional<Candidates> find(std::optional<Assertion> supposed) {
    constexpr int kMostConflicts = 3000;
    const Bits assumed = supposed ? Bits{bit_of(*supposed)} : Bits();
    if (constraints_.empty())
      return solver_.solve(deadline_, assumed) ? std::optional(bits_.held(solver_)) : std::nullopt;
    bounded_.add(std::span(circuit_.clauses()).subspan(std::exchange(loaded_, circuit_.clauses().size())), deadline_);
    if (const std::optional<bool> has_model = bounded_.solve(deadline_, assumed, kMostConflicts)) {
      return *has_model ? std::optional(bits_.held(bounded_)) : std::nullopt;
    }
    if (!decider_) decider_.emplace();
    Statements statements = statements_;
    if (supposed) statements.push_back((supposed->holds ? Statement::holds : Statement::fails)(supposed->candidate));
    return decider_->find_model(geometry_, statements, constraints_, deadline_);
  }

 private:
  Bit bit_of(Assertion own) { return own.holds ? bits_(own.candidate) : -bits_(own.candidate); }

  const Geometry& geometry_;
  const std::vector<int>& constraints_;
  const Deadline& deadline_;
  Statements statements_;
  Circuit circuit_;
  CircuitSolver solver_;
  CandidateBits bits_;
  SatSolver bounded_;
  std::size_t loaded_ = 0;  // of the clauses, into that
  std::optional<Decider> decider_;
};

}  // namespace

std::optional<Consequences> consequences_of(const Geometry& geometry, const Premises& given, const Candidates& failing,
                                            const Candidates& asked, const Deadline& deadline) {
  Premises premises = given;
  premises.unless.resize(premises.closed.size());
  PremiseModels models(geometry, premises, deadline);
  for (const Candidate candidate : failing) models.learn({candidate, false});

  Candidates may_hold = asked;
  Candidates may_fail = asked;
  const auto has_model = [&](std::optional<Assertion> supposed) {
    const std::optional<Candidates> model = models.find(supposed);
    if (!model) return false;
    const Candidates& held = *model;
    std::erase_if(may_hold, [&](Candidate each) { return !std::ranges::binary_search(held, each); });
    std::erase_if(may_fail, [&](Candidate each) { return can_join(geometry, premises, held, each); });
    return true;
  };
  if (!has_model(std::nullopt)) return std::nullopt;
  // A model takes the candidate off its list.
  const auto decide = [&](Candidates& open, bool holds) {
    Candidates decided;
    while (!open.empty()) {
      if (has_model(Assertion{open.front(), !holds})) continue;
      models.learn({open.front(), holds});
      decided.push_back(open.front());
      open.erase(open.begin());
    }
    return decided;
  };
  return Consequences{decide(may_hold, true), decide(may_fail, false)};
}

}  // namespace kempe
