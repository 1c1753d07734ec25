#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kempe/research/prover/prover.hpp"
#include "kempe/service/input.hpp"
#include "kempe/service/notices.hpp"

namespace kempe::service {

struct ProveRequest {
  RuleSources rules;
  GeometryChoice geometry;
  std::optional<int> size;
  // For each verdict. A question that Z3 cannot settle should end as `unknown`, and not run for ever.
  std::optional<double> seconds = 300;
  int threads = 0;   // all cores
  std::string smt2;  // a folder for the query behind each verdict
  std::string svg;   // a folder for a picture of each counterexample
};

// The verdict on one form of a rule.
struct ProveResult {
  std::optional<Fault> fault;  // in place of all the rest, for a file that cannot be read
  std::string rule;
  std::string title;  // with the form's parameters
  language::Form form;
  std::shared_ptr<const language::Board> board;
  Proof proof;
  std::string smt2_file;
  std::string svg_file;
};

class Proving {
 public:
  // Throws InputError, but not for a file of rules: that gets a result with its fault, so that the others are proved.
  explicit Proving(const ProveRequest& request);

  const Geometry& geometry() const;
  // Hands over the results in order. Past the deadline, each verdict is `unknown`. `progress` hears of each form as it
  // begins, on any of the threads. Throws InputError if a file cannot be written.
  void prove(const std::function<void(const ProveResult&)>& take, const Deadline& deadline = {},
             const Progress& progress = {}) const;

 private:
  class State;
  std::shared_ptr<const State> state_;
};

// Words for the counterexample of a result that has one: "pivot = r1c2, ds = {3, 5}", "removes r1c2=3", and the
// sentence that says what the solution has.
std::string binding_words(const ProveResult& result);
std::string conclusion_words(const ProveResult& result);
std::string solution_words(const ProveResult& result);

std::string to_json(const ProveResult& result);
// All in one object, with each counterexample as `view` takes it. This is how the workbench has them.
std::string proofs_json(const Geometry& geometry, const std::vector<ProveResult>& results);

}  // namespace kempe::service
