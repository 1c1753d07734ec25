// Adds a rule to kempe from outside and has Z3 check its steps; then does the same with a rule that has a mistake.
// Twin cells: two cells that see each other and have the same two candidates use up both digits.

#include <iostream>

#include <kempe/kempe.hpp>

namespace {

using namespace kempe;

template <class Cells>
void find_twins(const Grid<Cells>& grid, StepSink& sink, bool must_see_each_other) {
  const Cells pairs = grid.with_candidates(2);
  for (const Cell one : pairs) {
    for (const Cell other : must_see_each_other ? pairs& grid.peers(one) : pairs.without(one)) {
      if (grid.candidates(one) != grid.candidates(other)) continue;
      const Cells twins = Cells::of({one, other});
      Deduction deduction{.reason = cell_list(grid.geometry(), twins.list()) + " are twins"};
      cite_cells(deduction.truths, twins);
      for (const Digit digit : grid.candidates(one)) {
        append(deduction.remove, digit, grid.common_peers(twins) & grid.places(digit));
      }
      sink.add(std::move(deduction));
    }
  }
}

// Solves with singles and the rule, prints the rule's steps, and gives the verdict on the last of them.
Verdict try_rule(const std::string& name, bool must_see_each_other, const Position& puzzle) {
  const Finder find([=](const auto& grid, StepSink& sink) { find_twins(grid, sink, must_see_each_other); });
  Reasoner reasoner({.rules = "singles", .own_rules = {{.name = name, .cost = 115, .find = find}}, .search = false});
  const Outcome outcome = reasoner.solve(puzzle);
  Verdict last = Verdict::kSkipped;
  for (const auto& [step, check] : outcome.steps) {
    if (step.rule != name) continue;
    std::cout << name << " [" << verdict_name(check.verdict) << "]: " << step.text << '\n';
    last = check.verdict;
  }
  std::cout << "With " << name << ": " << status_name(outcome.status) << ".\n";
  return last;
}

}  // namespace

int main() {
  const Position puzzle =
      parse_position("9....8..4......96...134..2....56.....48..2....7...4.1..9...7....24...3.9..6....4.");
  const Verdict sound = try_rule("twins", true, puzzle);
  const Verdict careless = try_rule("careless-twins", false, puzzle);
  return sound == Verdict::kProved && careless == Verdict::kRefuted ? 0 : 1;
}
