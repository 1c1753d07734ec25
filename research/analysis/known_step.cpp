#include "kempe/research/analysis/known_step.hpp"

#include <algorithm>

#include "kempe/rules/run_rule.hpp"
#include "kempe/solver/registry.hpp"

namespace kempe {

std::optional<Step> known_step(const Position& position, Assertion claim, std::size_t most_truths, bool assumes_unique,
                               const Deadline& deadline) {
  // Trial and error, which comes after the complete rules, has a step for anything and so names nothing.
  const int dearest = std::ranges::find(registry(), "2sat", &Rule::name)->cost;
  const StepSink::Options options{.deadline = deadline};
  return with_grid(position, [&](const auto& grid) -> std::optional<Step> {
    for (const Rule& rule : registry()) {
      if (rule.cost > dearest || rule.exhaustive || (rule.assumes_unique && !assumes_unique)) continue;
      StepSink sink(position, rule.name, options, rule.effort);
      for (Step& step : run_rule(rule, grid, sink)) {
        const Candidates& concluded = claim.holds ? step.place : step.remove;
        if (step.truths.size() <= most_truths && std::ranges::count(concluded, claim.candidate) > 0) return step;
      }
    }
    return std::nullopt;
  });
}

}  // namespace kempe
