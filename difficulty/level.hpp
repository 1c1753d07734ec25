#pragma once

#include <optional>
#include <string_view>

#include "kempe/solver/registry.hpp"

namespace kempe {

std::string_view level_name(Level level);
std::optional<Level> level_named(std::string_view name);

// Finds the hardest family that a solve needs: it uses a rule only where all the rules of easier families stall.
class LevelRater {
 public:
  explicit LevelRater(RuleSet rules = select_rules());

  // The position must have one solution. Throws TimedOut.
  Level rate(const Position& position, const Deadline& deadline = {}) const;

 private:
  RuleSet rules_;
};

}  // namespace kempe
