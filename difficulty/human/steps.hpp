#pragma once

#include <vector>

#include "kempe/difficulty/human/stalls.hpp"
#include "kempe/solver/registry.hpp"

namespace kempe {

// Relative to the easiest step of its tier.
double visibility_of(const HardStep& step, const HumanParameters& parameters, bool marks);

// Lists the hard steps that are open on a sheet, with their visibilities.
class HardStepFinder {
 public:
  // The position is the one that the sheets' board was made from. It must outlive the finder.
  HardStepFinder(const Position& position, const HumanParameters& parameters, bool marks, const Deadline& deadline);

  // The steps of the easiest tier that has any, in an order that only the board decides: basic rules; then patterns,
  // closed systems and chains; then a guess. The sheet must have an open cell and no single. Throws TimedOut.
  std::vector<HardStep> find(const Sheet& sheet);

 private:
  template <class Cells>
  void add_steps(const Grid<Cells>& grid, const RuleSet& rules, HumanStep kind, const HumanBoard& board);
  void add_chains(const Sheet& sheet, bool in_pairs);
  void add_guess(const Sheet& sheet);
  void add(HardStep step);
  bool may_assume_unique();

  const Position& position_;
  HumanParameters parameters_;
  bool marks_;
  StepSink::Options sink_options_;
  std::optional<bool> is_unique_;
  std::vector<HardStep> found_;
};

}  // namespace kempe
