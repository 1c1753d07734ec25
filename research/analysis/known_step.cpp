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
      for (Deduction& found : run_rule(rule, grid, sink)) {
        if (std::ranges::count(claim.holds ? found.place : found.remove, claim.candidate) == 0) continue;
        if (found.size(position) <= static_cast<int>(most_truths))
          return make_step(position, rule.name, std::move(found));
      }
    }
    return std::nullopt;
  });
}

}  // namespace kempe
