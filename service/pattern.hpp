#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kempe/research/analysis/pattern.hpp"

namespace kempe::service {

// A large diagram can take longer than anyone would wait. These limits, in seconds, hold where the deadline has none.
struct PatternRequest {
  double seconds = 60;
  double look_up_seconds = 10;  // for the catalogue
};

// The verdict comes first, and each further finding is left out if there is no time for it.
struct PatternResult {
  Diagram diagram;
  std::optional<Judgement> judgement;
  std::optional<std::vector<Cell>> core;    // unless it is open
  std::optional<bool> closed_beyond_marks;  // if it is open
  PatternEntries entries;
  bool timed_out = false;

  bool is(PatternVerdict verdict) const { return judgement && judgement->verdict == verdict; }
  bool is_minimal() const { return core == diagram.cells(); }
};

PatternResult pattern(const Diagram& diagram, const PatternRequest& request = {}, const Deadline& deadline = {});

std::string to_json(const PatternResult& result);

}  // namespace kempe::service
