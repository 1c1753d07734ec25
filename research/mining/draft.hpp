#pragma once

#include <string>
#include <vector>

#include "kempe/research/mining/sightings.hpp"

namespace kempe {

// The text of a rule that removes the digit `z` from the cell `t`, in parts that can be dropped.
struct Draft {
  struct Name {
    std::string kind;
    std::string name;
  };

  bool assumes_unique = false;
  std::vector<Name> variables;
  std::vector<std::string> conditions;
  // That no truth is a single. Soundness does not need these, but they spare the matcher every filled cell.
  std::vector<std::string> guards;

  // Declares only the variables that are in use.
  std::string text(const std::string& name) const;
};

// The argument of a sighting with a variable for each cell, digit and house. Sightings that argue alike give the same
// draft, whatever their digits and houses.
Draft draft_of(const Sighting& sighting, bool assume_unique);

}  // namespace kempe
