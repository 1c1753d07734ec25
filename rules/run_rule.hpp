#pragma once

#include <vector>

#include "kempe/rules/rule.hpp"

namespace kempe {

// What the rule finds before its effort is spent. The sink tells whether it was. Throws TimedOut.
template <class Cells>
std::vector<Deduction> run_rule(const Rule& rule, const Grid<Cells>& grid, StepSink& sink) {
  try {
    rule.find(grid, sink);
  } catch (const EffortSpent&) {
    sink.mark_cut_short();
  }
  return sink.take_deductions();
}

}  // namespace kempe
