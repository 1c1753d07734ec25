#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "kempe/solver/registry.hpp"

namespace kempe {

struct SessionOptions {
  bool unbounded = false;
  Deadline deadline;
  // Called before a rule looks for steps.
  std::function<void(const Rule&, const Position&)> watch;
};

// What a rule found, with what a search for paths weighs, and as yet without words.
struct CostedDeduction {
  const Rule* rule = nullptr;  // which has the cost and the level
  int size = 0;                // the number of truths
  Deduction deduction;
};

// How a search for paths has a rule list its steps.
struct Sampling {
  long share = 1;                 // it gets one such part of its effort
  std::optional<int> max_length;  // of a whip or a braid, if that is below the session's
  std::optional<Candidate> target;
  // A rule leaves some steps to simpler ones that are in use. If this is set, only to those that it accepts.
  std::function<bool(const Rule&)> may_leave_to;
};

struct Sample {
  std::vector<CostedDeduction> found;
  bool was_cut_short = false;
};

// The work on one puzzle. It counts the solutions once, and then moves through positions. A copy shares that count and
// goes its own way, on any thread. All that searches throws TimedOut.
class Session {
 public:
  // The position is split into puzzle and progress. The rules must outlive the session and its copies.
  Session(const Position& position, const RuleSet& rules, SessionOptions options = {});
  Session(const Session& other);
  Session& operator=(const Session& other);
  ~Session() = default;

  const Position& position() const;
  // Counted up to two, in the first position. No rule sees them.
  const SolutionCount& solutions() const;
  const RuleSet& rules() const;
  const Deadline& deadline() const;
  // The rules that a bound has stopped so far.
  const std::set<std::string>& cut_short() const { return cut_short_; }

  // All that the rule finds here, easiest first. With several solutions that is only what holds in all of them.
  std::vector<CostedDeduction> deductions(const Rule& rule);
  Sample sample(const Rule& rule, const Sampling& sampling);
  // The easiest deduction of any one rule, which need not be in use.
  std::optional<CostedDeduction> best(const Rule& rule);
  // The easiest deduction of the cheapest rule that has one, among those up to this level.
  std::optional<CostedDeduction> best(Level highest = Level::kSearch);

  // Adds the words and the argument. The session must be in the position in which the deduction was found.
  Step step_of(CostedDeduction found) const;
  // The last resort, in an unfinished position with one solution.
  Step search_step() const;

  void apply(const Step& step);
  void apply(const Deduction& deduction) { apply(Step{.place = deduction.place, .remove = deduction.remove}); }
  // `undo` returns to the position of the last `save` that has not been undone.
  void save() { saved_.push_back(position()); }
  void undo();
  // To any position of the same puzzle.
  void move_to(const Position& position);

 private:
  struct Puzzle;

  Sample run(const Rule& rule, const StepSink::Options& options, long share = 1);

  std::shared_ptr<const Puzzle> puzzle_;
  std::variant<std::monostate, Grid<NarrowCells>, Grid<WideCells>> grid_;
  std::vector<Position> saved_;
  std::set<std::string> cut_short_;
};

}  // namespace kempe
