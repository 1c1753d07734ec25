#include "kempe/difficulty/level.hpp"

#include <algorithm>
#include <array>

#include "kempe/core/text.hpp"

namespace kempe {
namespace {

constexpr std::array<std::string_view, 7> kNames = {"singles", "basics",  "patterns", "nishio",
                                                    "2sat",    "forcing", "search"};

Level built_in_level(const Rule& rule) {
  if (answers_to(rule, "singles")) return Level::kSingles;
  if (answers_to(rule, "basics")) return Level::kBasics;
  if (answers_to(rule, "fish") || answers_to(rule, "wings")) return Level::kPatterns;
  if (answers_to(rule, "nishio")) return Level::kNishio;
  if (answers_to(rule, "2sat") || answers_to(rule, "chains") || answers_to(rule, "closed-chain")) return Level::kTwoSat;
  const bool is_searched = answers_to(rule, "two-digit-unique") || answers_to(rule, "closed-system-k");
  return answers_to(rule, "uniqueness") && !is_searched ? Level::kPatterns : Level::kForcing;
}

}  // namespace

std::string_view level_name(Level level) { return kNames.at(static_cast<std::size_t>(level)); }

std::optional<Level> level_named(std::string_view name) {
  const auto* found = std::ranges::find(kNames, lower_case(name));
  if (found == kNames.end()) return std::nullopt;
  return static_cast<Level>(found - kNames.begin());
}

Level level_of(const Rule& rule) {
  if (!is_text_rule(rule)) return built_in_level(rule);
  for (const Rule& twin : registry()) {
    if (answers_to(twin, lower_case(rule.name))) return built_in_level(twin);
  }
  const auto neighbour = std::ranges::find(registry(), rule.cost, &Rule::cost);
  return std::max(Level::kPatterns, built_in_level(*neighbour));
}

LevelRater::LevelRater(const RuleSet& rules) {
  std::size_t count = 0;
  for (int index = 0; index < static_cast<int>(Level::kSearch); ++index) {
    const auto level = static_cast<Level>(index);
    RuleSet part = rules;
    part.search = false;
    std::erase_if(part.rules, [&](const Rule* rule) { return level_of(*rule) > level; });
    if (part.rules.size() == count) continue;
    count = part.rules.size();
    stages_.emplace_back(level, std::make_unique<Solver>(SolveOptions{.rules = std::move(part), .check = false}));
  }
}

Level LevelRater::rate(Position position, const Deadline& deadline) {
  if (position.is_complete()) return Level::kSingles;
  for (const auto& [level, solver] : stages_) {
    Outcome outcome = solver->solve(position, deadline);
    if (outcome.status == Status::kTimeout) throw TimedOut();
    if (outcome.status == Status::kSolved) return level;
    position = std::move(outcome.end);
  }
  return Level::kSearch;
}

}  // namespace kempe
