#pragma once

// What the workers of several kinds share.

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "kempe/experiments/kinds/kind.hpp"
#include "kempe/solver/solver.hpp"

namespace kempe::experiment {

// Processor time of this thread, so that the work of others does not count.
class Stopwatch {
 public:
  double seconds() const { return now() - start_; }

 private:
  static double now();
  double start_ = now();
};

// Throws InputError unless there is an arm.
void require_arms(const Plan& plan);
SolveOptions options_of(const Arm& arm, bool check);
std::vector<std::unique_ptr<Solver>> solvers_of(const Plan& plan, bool check);

// The status of a position without exactly one solution, and empty for any other. Throws TimedOut.
std::string_view defect_of(const Position& position, const Deadline& deadline);
bool is_refuted(const Outcome& outcome);

// Which positions of a solve an experiment looks at.
struct Moments {
  // Reads the keys `positions` and `from_start`.
  Moments(const Definition& definition, long usual_count);

  // A seeded choice among the positions in which the solve goes beyond the `easy` rules, in order.
  std::vector<Position> along(const Outcome& solve, const RuleSet& easy, long puzzle) const;

  std::uint64_t seed;
  long count;
  bool from_start;
};

// The position before the step with this index.
Position position_before(const Outcome& solve, std::size_t step);

// Logs a worker's first example of each subject. The log keeps the first of all.
class Examples {
 public:
  bool wants(const std::string& arm, const std::string& subject, long puzzle) const;
  void offer(const std::string& arm, const std::string& subject, long puzzle, const Position& position,
             const CheckedStep& step, Rows& rows);

 private:
  std::map<std::pair<std::string, std::string>, long> puzzles_;
};

// As `solve --json` writes a step, and back.
std::string step_text(const Geometry& geometry, const CheckedStep& step);
Step step_in(const Geometry& geometry, const std::string& text);

}  // namespace kempe::experiment
