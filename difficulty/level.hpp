#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "kempe/solver/solver.hpp"

namespace kempe {

std::string_view level_name(Level level);
std::optional<Level> level_named(std::string_view name);
// A text rule has the level of the built-in rule that it replaces, or else of its neighbour in the order, and then at
// least `patterns`.
Level level_of(const Rule& rule);

// Finds the hardest family that a solve needs: it uses a rule only where all the rules of easier families stall. One
// for each thread.
class LevelRater {
 public:
  explicit LevelRater(const RuleSet& rules = select_rules());

  // The position must have one solution. Throws TimedOut.
  Level rate(Position position, const Deadline& deadline = {});

 private:
  std::vector<std::pair<Level, std::unique_ptr<Solver>>> stages_;  // each with the rules up to its level
};

}  // namespace kempe
