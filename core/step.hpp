#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/argument.hpp"
#include "kempe/core/types.hpp"

namespace kempe {

// The rule of last resort. Its steps cite nothing.
inline constexpr std::string_view kSearchRule = "search";

// A conclusion with the premises that give it. The checker sees nothing else.
struct Step {
  std::string rule;
  std::string text;  // with an argument: the conclusion, then a line of text for each of its lines
  Candidates place;
  Candidates remove;
  std::vector<Candidates> truths;  // one candidate of each holds
  std::vector<Candidates> closed;  // with one solution, no entry holds whole
  std::string eureka;              // a chain in Eureka notation, or empty
  Argument argument;               // empty for a plain count, such as a single, a set or a fish
  std::string berthier;            // a whip or a braid in Berthier's notation, or empty
  std::vector<int> constraints;    // places in the puzzle's list, from 0
  // For each closed entry, the outside candidates that could forbid its swap: if it holds whole, one of them holds. The
  // list may end early.
  std::vector<Candidates> unless;

  std::span<const Candidate> unless_of(std::size_t entry) const {
    return entry < unless.size() ? unless[entry] : std::span<const Candidate>();
  }
  int size() const { return static_cast<int>(truths.size()); }
  // The text up to its first line break: all of it, unless the step has an argument.
  std::string_view headline() const { return std::string_view(text).substr(0, text.find('\n')); }
};

enum class Verdict { kSkipped, kProved, kSearched, kRefuted, kUnknown };

struct Check {
  Verdict verdict = Verdict::kSkipped;
  std::string reason;        // why the step is refuted or unknown
  Candidates counter_model;  // these hold, meet every premise, and deny a conclusion
};

struct CheckedStep {
  Step step;
  Check check;
};

constexpr std::string_view verdict_name(Verdict verdict) {
  switch (verdict) {
    case Verdict::kProved:
      return "proved";
    case Verdict::kSearched:
      return "searched";
    case Verdict::kRefuted:
      return "refuted";
    case Verdict::kUnknown:
      return "unknown";
    case Verdict::kSkipped:
      break;
  }
  return "skipped";
}

}  // namespace kempe
