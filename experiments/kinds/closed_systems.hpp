#pragma once

// What an ablation asks about closed systems: limits on their size, and the names of their shapes.

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "kempe/core/symmetry.hpp"
#include "kempe/experiments/kinds/kind.hpp"
#include "kempe/solver/solver.hpp"

namespace kempe::experiment {

// Solves with an arm's rules. If the arm limits the size of closed systems, the rules that find systems of any size
// come last, and only their steps within the limits count. One for each thread.
class ArmSolver {
 public:
  // Throws InputError.
  ArmSolver(const Arm& arm, bool check);

  // Whether this solver could have made the step.
  bool allows(const Step& step) const;
  Outcome solve(const Position& position, const Deadline& deadline);

 private:
  RuleSet rules_;
  long most_cells_;
  long most_digits_;
  std::unique_ptr<Solver> solver_;
  std::unique_ptr<Solver> lister_;
};

// The closed entry of a step that has most cells. The step must have one.
const Candidates& largest_entry(const Step& step);
DigitSet digits_of(const Candidates& entry);

// Looks closed entries of two digits up in the catalogue. One for each thread.
class ShapeNames {
 public:
  ShapeNames(GeometryPtr geometry, int most_cells) : geometry_(std::move(geometry)), most_cells_(most_cells) {}

  // The rows of `shapes`.
  Rows catalogue() const;
  // Nothing for an entry of another geometry or size, and empty for one that no complete grid holds.
  std::optional<std::string> name_of(const Geometry& geometry, const Candidates& entry);

 private:
  struct Shapes {
    ShapeSet set;
    std::vector<std::string> names;
  };

  GeometryPtr geometry_;
  int most_cells_;
  std::map<int, Shapes> by_cells_;
};

void report_closed_systems(Database& log, Findings& findings);

}  // namespace kempe::experiment
