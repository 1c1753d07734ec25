#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "kempe/research/prover/witness.hpp"

namespace kempe {

enum class Soundness { kSound, kUnsound, kVacuous, kUnknown };
std::string_view soundness_name(Soundness soundness);

struct Proof {
  Soundness verdict = Soundness::kUnknown;
  std::optional<Counterexample> counterexample;  // if unsound
  std::string reason;                            // if unknown
  std::string smtlib;                            // the query that decided, if it was asked for
};

struct ProofOptions {
  Deadline deadline;
  std::optional<std::string> smtlib_title;
  bool known_to_match = false;  // the caller has seen it apply, so it is not vacuous
};

// Decides a form for all positions of a geometry.
Proof prove(const language::Form& form, const language::Board& board, const ProofOptions& options = {});

}  // namespace kempe
