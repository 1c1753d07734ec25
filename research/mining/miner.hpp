#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/solver/registry.hpp"

namespace kempe {

struct MineOptions {
  RuleSet known;
  int max_truths = 3;
  int max_rules = 30;  // for each number of truths
  bool assume_unique = false;
  int threads = 0;
  std::optional<double> timeout;  // for each puzzle and each proof
  Deadline deadline;              // of the whole run; past it, no puzzle is mined and no rule proved
};

// A rule that Z3 has proved sound on the geometry of the corpus.
struct MinedRule {
  std::string name;
  std::string text;
  std::string picture;  // SVG
  int truths = 0;
  bool assumes_unique = false;
  long seen = 0;                   // sightings in the mined part
  long fires = 0;                  // stalled puzzles of the other part that it advances
  std::vector<std::string> known;  // rules that give some of its sightings
};

struct Mined {
  std::vector<MinedRule> rules;  // those that fire most come first
  long skipped = 0;              // puzzles without exactly one solution, or out of time
  long mined = 0;                // stalled puzzles in each part
  long held_out = 0;
  long shapes = 0;
  long unproved = 0;   // shapes that Z3 refuted or could not decide
  long left_over = 0;  // shapes beyond `max_rules`
};

// Derives rules where the known ones stall. The puzzles must share a geometry.
Mined mine(const std::vector<Position>& puzzles, const MineOptions& options);

}  // namespace kempe
