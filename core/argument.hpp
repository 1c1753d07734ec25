#pragma once

// A large step is an argument: lines that are each small enough to check by eye, and each proved alone.

#include <string>
#include <vector>

#include "kempe/core/types.hpp"

namespace kempe {

// If all of `supposed` hold, one of `then` holds. This follows from what the line cites and the free conflicts.
struct ArgumentLine {
  Candidates supposed;           // `if` in JSON
  Candidates then;               // empty for a contradiction
  std::vector<int> truths;       // places in the step's list of that name, from 0
  std::vector<int> closed;       // likewise
  std::vector<int> uses;         // places of earlier lines
  std::string text;              // one sentence, which names no line by its number
  std::vector<int> constraints;  // places in the step's list of that name

  int citations() const { return static_cast<int>(truths.size() + closed.size() + uses.size() + constraints.size()); }
  bool operator==(const ArgumentLine&) const = default;
};

// Each conclusion of the step follows from one line and the free conflicts.
using Argument = std::vector<ArgumentLine>;

// The most that a line of the built-in rules cites, unless it states one pattern.
inline constexpr int kMostCitations = 12;

}  // namespace kempe
