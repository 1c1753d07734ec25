#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/formats/text/json_reader.hpp"
#include "kempe/service/input.hpp"
#include "kempe/solver/outcome.hpp"

namespace kempe::service {

struct CheckRequest {
  GeometryChoice geometry;  // for an object that names none
};

// A field of the record that is wrong, or for which there was no time.
struct FieldFault {
  std::string field;  // "status", "solution" or "examples"
  Verdict verdict = Verdict::kRefuted;
  std::string reason;
};

struct CheckResult {
  Position puzzle;
  std::vector<CheckedStep> steps;
  std::vector<FieldFault> faults;
  std::vector<std::string> warnings;  // of what was not understood
  std::optional<ContradictoryPosition> contradictory;
  std::shared_ptr<const Json> record;  // the object that was given, with the verdicts filled in
};

// Keeps its checkers, whose Z3 takes milliseconds to start. Any number of threads may share it.
class Checking {
 public:
  // Throws InputError.
  explicit Checking(const CheckRequest& request = {});

  // Takes one object of `solve` or `steps`, from any program. Throws InputError. A step for which the deadline leaves
  // no time is `unknown`.
  CheckResult check(const JsonEntry& entry, const Deadline& deadline = {}) const;
  // `position` is the one before the step.
  Check check(const Position& position, const Step& step, const Deadline& deadline = {}) const;

  // Starts Z3 now, so that the first step does not wait for it.
  void warm_up() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

std::string to_json(const CheckResult& result);

}  // namespace kempe::service
