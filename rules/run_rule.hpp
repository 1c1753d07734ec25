#pragma once

#include <vector>

#include "kempe/rules/rule.hpp"

namespace kempe {

// Tells each rule which others are in use, and whose lemmas it may have. `is_unique` is said of the puzzle.
inline void use_rules(StepSink::Options& options, const std::vector<const Rule*>& rules, bool is_unique) {
  options.rules_in_use.reserve(rules.size());
  for (const Rule* rule : rules) {
    options.rules_in_use.push_back(rule->name);
    if (rule->offer && (is_unique || !rule->assumes_unique)) options.offering.push_back(rule);
  }
}

// The part of an effort that a search gets on this grid. With several solutions a wide one is mostly open, and every
// costly rule would use all its effort in vain.
inline long effort_on(const Geometry& geometry, const StepSink::Options& options, long effort) {
  const long wide_share = options.has_one_solution ? kWideShare : kWideShare * kWideShare;
  return geometry.is_narrow() ? effort : (effort + wide_share - 1) / wide_share;
}

// What the rule finds before its effort is spent. The sink tells whether it was. Throws TimedOut.
template <class Cells>
std::vector<Deduction> run_rule(const Rule& rule, const Grid<Cells>& grid, StepSink& sink) {
  if (!suits(rule, grid.geometry())) return {};
  try {
    rule.find(grid, sink);
  } catch (const EffortSpent&) {
    sink.mark_cut_short();
  }
  return sink.take_deductions();
}

}  // namespace kempe
