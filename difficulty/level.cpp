#include "kempe/difficulty/level.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "kempe/core/text.hpp"
#include "kempe/solver/session.hpp"

namespace kempe {
namespace {

constexpr std::array<std::string_view, 7> kNames = {"singles", "basics",  "patterns", "nishio",
                                                    "2sat",    "forcing", "search"};

}  // namespace

std::string_view level_name(Level level) { return kNames.at(static_cast<std::size_t>(level)); }

std::optional<Level> level_named(std::string_view name) {
  const auto* found = std::ranges::find(kNames, lower_case(name));
  if (found == kNames.end()) return std::nullopt;
  return static_cast<Level>(found - kNames.begin());
}

LevelRater::LevelRater(RuleSet rules) : rules_(std::move(rules)) {}

Level LevelRater::rate(const Position& position, const Deadline& deadline) const {
  Session session(position, rules_, {.deadline = deadline});
  Level needed = Level::kSingles;
  while (!session.position().is_complete() && needed != Level::kSearch) {
    if (const std::optional<CostedDeduction> found = session.best(needed)) {
      session.apply(found->deduction);
      continue;
    }
    // The next family that has a rule. Trying a stalled position again with the same rules would only cost time.
    Level next = Level::kSearch;
    for (const Rule* rule : rules_.rules) {
      if (rule->level > needed) next = std::min(next, rule->level);
    }
    needed = next;
  }
  return needed;
}

}  // namespace kempe
