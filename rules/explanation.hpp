#pragma once

// How a rule tells a step. It is asked to only for the steps that are taken or shown.

#include <string>
#include <utility>
#include <vector>

#include "kempe/core/types.hpp"

namespace kempe {

// A line of an argument as a rule writes it, naming the truths and closed entries that it cites.
struct Inference {
  Candidates supposed;
  Candidates then;
  Truths truths;
  std::vector<Candidates> closed;
  std::vector<int> uses;         // what Explanation::add returned for earlier lines
  std::string text;              // without a final stop
  std::vector<int> constraints;  // places in the puzzle's list
};

struct Explanation {
  // Without lines, the whole reason, to which the conclusion is appended. With lines, a few words that follow the
  // conclusion and "by", such as "a chain of 3 links". Neither has a final stop.
  std::string reason;
  std::string eureka;            // without the conclusion
  std::vector<Inference> lines;  // those that no conclusion needs are left out of the step
  std::string berthier;          // without the conclusion

  int add(Inference line) {
    lines.push_back(std::move(line));
    return static_cast<int>(lines.size()) - 1;
  }
};

}  // namespace kempe
