// "The puzzle has one solution" speaks of all other solutions, so it is no part of a SAT query. Instead each witness
// is shrunk to the fewest marks, and counted. A second solution shows a closed filling that no puzzle with one solution
// has; Z3 is told so, and asked again. There are finitely many, so the loop ends.

#include "kempe/research/prover/prover.hpp"

#include <array>

#include "kempe/encodings/query_export.hpp"

namespace kempe {
namespace {

class Prover {
 public:
  Prover(const language::Form& form, const language::Board& board, const ProofOptions& options)
      : form_(form), board_(board), options_(options), work_(form, board, options.deadline) {}

  Proof run() && {
    try {
      decide();
    } catch (const TimedOut& timeout) {
      proof_.reason = timeout.what();
    } catch (const InputError& error) {
      proof_.reason = error.what();
    }
    return std::move(proof_);
  }

 private:
  void decide() {
    if (const std::optional<Witness> witness = find(RuleQuery::Goal::kWrongConclusion)) {
      proof_.counterexample = work_.counterexample(*witness);
      if (proof_.counterexample) proof_.verdict = Soundness::kUnsound;
      if (!proof_.counterexample) proof_.reason = "Z3 found a counterexample, but no position could be made of it";
      return;
    }
    const std::string soundness_query = proof_.smtlib;
    const bool matches = options_.known_to_match || find(RuleQuery::Goal::kMatch);
    proof_.verdict = matches ? Soundness::kSound : Soundness::kVacuous;
    if (matches) proof_.smtlib = soundness_query;
  }

  std::optional<Witness> find(RuleQuery::Goal goal) {
    options_.deadline.throw_if_passed();
    RuleQuery query(form_, board_, goal, options_.deadline);
    export_if_asked(query, "unknown");
    std::optional<Witness> witness;
    while ((witness = query.find())) {
      work_.shrink(*witness);
      const std::optional<Filling> other = form_.assumes_unique ? work_.second_solution(*witness) : std::nullopt;
      if (!other) break;
      query.exclude(witness->solution, *other);
    }
    export_if_asked(query, witness ? "sat" : "unsat");
    return witness;
  }

  void export_if_asked(const RuleQuery& query, std::string_view status) {
    if (options_.smtlib_title) proof_.smtlib = to_smtlib(query, *options_.smtlib_title, status, options_.deadline);
  }

  const language::Form& form_;
  const language::Board& board_;
  const ProofOptions& options_;
  WitnessWork work_;
  Proof proof_;
};

}  // namespace

std::string_view soundness_name(Soundness soundness) {
  constexpr std::array<std::string_view, 4> kNames = {"sound", "unsound", "vacuous", "unknown"};
  return kNames.at(static_cast<std::size_t>(soundness));
}

Proof prove(const language::Form& form, const language::Board& board, const ProofOptions& options) {
  return Prover(form, board, options).run();
}

}  // namespace kempe
