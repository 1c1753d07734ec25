// The step checker. It confirms each premise against the position, and then asks Z3 for an assignment that meets the
// premises and denies a conclusion. With an argument it asks that of each line instead. It knows no technique: a step's
// rule matters only if it is `search`. docs/trusted-base.md says why this is enough.

#include "kempe/encodings/check/checker.hpp"

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "kempe/core/counter_model.hpp"
#include "kempe/core/words.hpp"
#include "kempe/encodings/check/closed_entry.hpp"
#include "kempe/encodings/check/decider.hpp"
#include "kempe/encodings/check/formula.hpp"
#include "kempe/encodings/check/premises.hpp"

namespace kempe {
namespace {

Check refuted(std::string reason, Candidates counter_model = {}) {
  return {Verdict::kRefuted, std::move(reason), std::move(counter_model)};
}

// The model must deny a conclusion. `subject` is "the premises do" or the like.
Check refuted_by(const Geometry& geometry, const Step& step, const Candidates& model, std::string_view subject) {
  const auto holds = [&](Candidate candidate) { return std::ranges::binary_search(model, candidate); };
  if (const auto kept = std::ranges::find_if(step.remove, holds); kept != step.remove.end()) {
    return refuted(fmt::format("{}{}{}", subject, kNotRuledOut, candidate_name(geometry, *kept)), model);
  }
  const auto missed = std::ranges::find_if_not(step.place, holds);
  assert(missed != step.place.end());
  return refuted(fmt::format("{}{}{}", subject, kNotForced, candidate_name(geometry, *missed)), model);
}

bool are_in_grid(const Geometry& geometry, const Candidates& candidates) {
  return std::ranges::all_of(candidates, [&](Candidate each) { return is_in_grid(geometry, each); });
}

bool is_step_in_grid(const Geometry& geometry, const Step& step) {
  const auto fit = [&](const Candidates& candidates) { return are_in_grid(geometry, candidates); };
  return fit(step.place) && fit(step.remove) && std::ranges::all_of(step.truths, fit) &&
         std::ranges::all_of(step.closed, fit) && std::ranges::all_of(step.unless, fit);
}

Statement closed_statement(const Step& step, std::size_t entry) { return {step.closed[entry], step.unless_of(entry)}; }

// Some conclusion is wrong: if all the placements hold, so does one of the removed candidates.
Statement denial_of(const Step& step) { return {step.place, step.remove}; }

Statement statement_of(const ArgumentLine& line) { return {line.supposed, line.then}; }

// People count lines from 1, and JSON from 0.
std::string line_name(std::ptrdiff_t place) {
  return fmt::format("line {} of the argument (argument[{}])", place + 1, place);
}

// What the line names that is not there to be named, or nothing.
std::string naming_fault(const Geometry& geometry, const Step& step, std::ptrdiff_t place) {
  const ArgumentLine& line = step.argument[place];
  if (!are_in_grid(geometry, line.supposed) || !are_in_grid(geometry, line.then)) {
    return "names a cell or digit outside the grid";
  }
  for (const int truth : line.truths) {
    if (truth < 0 || truth >= std::ssize(step.truths))
      return fmt::format("cites truths[{}], which is not there", truth);
  }
  for (const int entry : line.closed) {
    if (entry < 0 || entry >= std::ssize(step.closed))
      return fmt::format("cites closed[{}], which is not there", entry);
  }
  for (const int constraint : line.constraints) {
    if (constraint < 0 || constraint >= std::ssize(step.constraints))
      return fmt::format("cites constraints[{}], which is not there", constraint);
  }
  for (const int used : line.uses) {
    if (used < 0 || used >= std::ssize(step.argument))
      return fmt::format("uses argument[{}], which is not there", used);
    if (used == place) return "uses itself";
    if (used > place) return fmt::format("uses line {}, which comes later", used + 1);
  }
  return {};
}

}  // namespace

class Checker::State {
 public:
  Check check(const Position& position, const Step& step, const Deadline& deadline) {
    if (!reduced_ || !reduced_->has_same_puzzle(position)) {
      reduced_ = position.start();
      solutions_.reset();
      decider_.forget_constraints();
    }
    Check check = judge(position, step, deadline);
    const bool only_narrows = std::ranges::all_of(step.place, [&](Candidate placed) { return position.has(placed); });
    if (!solutions_ && check.verdict == Verdict::kProved && only_narrows && *reduced_ == position) {
      reduced_->apply(step);
    }
    return check;
  }

 private:
  // Each of the other functions gives a refutation, or nothing if all is well.
  using Fault = std::optional<Check>;

  static constexpr std::size_t kMostPlainSuppositions = 2;

  Check judge(const Position& position, const Step& step, const Deadline& deadline) {
    deadline.throw_if_passed();
    const Geometry& geometry = position.geometry();
    if (step.place.empty() && step.remove.empty()) return refuted("the step concludes nothing");
    for (const int place : step.constraints) {
      if (place >= 0 && place < std::ssize(geometry.constraints())) continue;
      return refuted(fmt::format("the step cites constraints[{}] of the puzzle, which is not there", place));
    }
    if (Fault fault = truth_fault(position, step)) return *fault;
    if (Fault fault = closed_fault(position, step, deadline)) return *fault;
    const bool is_search = step.rule == kSearchRule;
    const Fault fault = !step.argument.empty() ? argued_step_fault(geometry, step, deadline)
                        : is_search            ? search_fault(position, step, deadline)
                                               : conclusion_fault(geometry, step, deadline);
    return fault.value_or(Check{is_search ? Verdict::kSearched : Verdict::kProved});
  }

  static Fault truth_fault(const Position& position, const Step& step) {
    for (const Candidates& truth : step.truths) {
      if (is_truth(position, truth)) continue;
      return refuted(
          fmt::format("[{}] is neither all the candidates of a cell nor all the places of a digit in a house",
                      candidate_list(position.geometry(), truth, "or")));
    }
    return std::nullopt;
  }

  Fault closed_fault(const Position& position, const Step& step, const Deadline& deadline) {
    if (step.closed.empty()) return std::nullopt;
    for (std::size_t place = 0; place < step.closed.size(); ++place) {
      const Candidates& entry = step.closed[place];
      std::string fault = entry_fault(position, entry);
      if (fault.empty() && !position.geometry().is_plain()) {
        fault = find_other_filling(position, entry, step.unless_of(place), decider_, deadline).fault;
      } else if (fault.empty() && !decider_.has_model(position.geometry(), other_fillings(position, entry), deadline)) {
        fault = no_filling_words(position);
      }
      if (fault.empty()) continue;
      return refuted(fmt::format("[{}] is not closed: {}", candidate_list(position.geometry(), entry), fault));
    }
    if (!solutions_) solutions_ = decider_.count_to_two(*reduced_, deadline);
    if (solutions_ == 1) return std::nullopt;
    return refuted(fmt::format("a closed entry needs a puzzle with one solution, and this one has {}",
                               solutions_ == 0 ? "none" : "several"));
  }

  Fault conclusion_fault(const Geometry& geometry, const Step& step, const Deadline& deadline) {
    statements_.clear();
    for (const Candidates& truth : step.truths) statements_.push_back(Statement::one_of(truth));
    for (std::size_t entry = 0; entry < step.closed.size(); ++entry)
      statements_.push_back(closed_statement(step, entry));
    if (!step.constraints.empty() && each_follows_locally(geometry, step, deadline)) return std::nullopt;
    statements_.push_back(denial_of(step));
    const std::optional<Candidates> model = decider_.find_model(geometry, statements_, step.constraints, deadline);
    return model ? refuted_by(geometry, step, *model, "the premises do") : Fault();
  }

  Fault search_fault(const Position& position, const Step& step, const Deadline& deadline) {
    const std::vector<Candidates> truths = every_truth(position);
    Statements statements = one_of_each(truths);
    // A conclusion may name what is no longer a candidate. That needs no statement of its own to be false: it
    // conflicts with every member of its cell's truth.
    statements.push_back(denial_of(step));
    const Geometry& geometry = position.geometry();
    Formula formula = formula_of(geometry, statements, deadline);
    formula.constraints = every_constraint(geometry);
    const std::optional<Candidates> model = decider_.find_model(geometry, formula, deadline);
    return model ? refuted_by(geometry, step, *model, "the position does") : Fault();
  }

  // If the premises themselves fall short, their counter-model says more than that of one line.
  Fault argued_step_fault(const Geometry& geometry, const Step& step, const Deadline& deadline) {
    Fault fault = argument_fault(geometry, step, deadline);
    if (!fault || step.rule == kSearchRule) return fault;
    try {
      const Fault whole = conclusion_fault(geometry, step, deadline);
      if (whole) return refuted(fault->reason + ", and " + whole->reason, whole->counter_model);
    } catch (const TimedOut&) {
      // The step is refuted all the same.
    }
    return fault;
  }

  Fault argument_fault(const Geometry& geometry, const Step& step, const Deadline& deadline) {
    for (std::ptrdiff_t place = 0; place < std::ssize(step.argument); ++place) {
      if (Fault fault = line_fault(geometry, step, place, deadline)) return fault;
    }
    for (const Candidate& placed : step.place) {
      if (Fault fault = ending_fault(geometry, step, Statement::fails(placed), deadline)) return fault;
    }
    for (const Candidate& removed : step.remove) {
      if (Fault fault = ending_fault(geometry, step, Statement::holds(removed), deadline)) return fault;
    }
    return std::nullopt;
  }

  // The earlier lines must have been proved.
  Fault line_fault(const Geometry& geometry, const Step& step, std::ptrdiff_t place, const Deadline& deadline) {
    deadline.throw_if_passed();
    if (const std::string fault = naming_fault(geometry, step, place); !fault.empty()) {
      return refuted(line_name(place) + ' ' + fault);
    }
    const ArgumentLine& line = step.argument[place];
    statements_.clear();
    for (const int truth : line.truths) statements_.push_back(Statement::one_of(step.truths[truth]));
    for (const int entry : line.closed) statements_.push_back(closed_statement(step, entry));
    std::vector<int> constraints;
    for (const int constraint : line.constraints) constraints.push_back(step.constraints[constraint]);
    if ((line.supposed.size() > kMostPlainSuppositions || !constraints.empty()) &&
        follows_locally(geometry, step, line, constraints, deadline))
      return std::nullopt;
    for (const int used : line.uses) statements_.push_back(statement_of(step.argument[used]));
    for (const Candidate& supposed : line.supposed) statements_.push_back(Statement::holds(supposed));
    for (const Candidate& then : line.then) statements_.push_back(Statement::fails(then));
    const std::optional<Candidates> model = decider_.find_model(geometry, statements_, constraints, deadline);
    return model ? refuted(line_name(place).append(kDoesNotFollow), *model) : Fault();
  }

  // Deep in a net, most suppositions only stand in the `if` of each line. Those that a used line shares hold anyway,
  // and those that touch nothing else are left out, so that the question has a shape that recurs. `statements_` has the
  // line's truths and closed entries.
  bool follows_locally(const Geometry& geometry, const Step& step, const ArgumentLine& line,
                       const std::vector<int>& constraints, const Deadline& deadline) {
    Statements local = statements_;
    for (const int used : line.uses) {
      const ArgumentLine& earlier = step.argument[used];
      local.push_back(
          {{std::ranges::mismatch(earlier.supposed, line.supposed).in1, earlier.supposed.end()}, earlier.then});
    }
    for (const Candidate& then : line.then) local.push_back(Statement::fails(then));
    const auto others = static_cast<std::ptrdiff_t>(local.size());
    for (const Candidate& supposed : line.supposed) {
      const auto touches = [&](Candidate each) { return each == supposed || geometry.conflict(each, supposed); };
      const auto is_touched = [&](const Statement& own) {
        return std::ranges::any_of(own.all, touches) || std::ranges::any_of(own.then, touches);
      };
      if (!constraints.empty() || std::any_of(local.begin(), local.begin() + others, is_touched))
        local.push_back(Statement::holds(supposed));
    }
    return constraints.empty() ? !decider_.find_model(geometry, local, deadline)
                               : decider_.has_no_filling(geometry, local, constraints, deadline);
  }

  // Whether the constraints have no filling if any one conclusion is wrong. `statements_` has the step's premises.
  bool each_follows_locally(const Geometry& geometry, const Step& step, const Deadline& deadline) {
    Statements local = statements_;
    local.emplace_back();
    const auto is_impossible = [&](Statement denial) {
      local.back() = denial;
      return decider_.has_no_filling(geometry, local, step.constraints, deadline);
    };
    return std::ranges::all_of(step.place, is_impossible, Statement::fails) &&
           std::ranges::all_of(step.remove, is_impossible, Statement::holds);
  }

  // Some one line must contradict `denial`, which says that one placement fails or that one removed candidate holds.
  Fault ending_fault(const Geometry& geometry, const Step& step, Statement denial, const Deadline& deadline) {
    deadline.throw_if_passed();
    const bool is_removal = denial.all.empty();
    const Candidate target = is_removal ? denial.then.front() : denial.all.front();
    // Only a line of this form can do so. The form spares Z3 the other lines, and proves nothing.
    const auto may_suppose = [&](Candidate each) { return is_removal && each == target; };
    const auto may_give = [&](Candidate each) { return is_removal ? geometry.conflict(each, target) : each == target; };
    for (const ArgumentLine& line : step.argument) {
      if (!std::ranges::all_of(line.supposed, may_suppose) || !std::ranges::all_of(line.then, may_give)) continue;
      statements_ = {statement_of(line), denial};
      if (!decider_.find_model(geometry, statements_, deadline)) return std::nullopt;
    }

    statements_.clear();
    for (const ArgumentLine& line : step.argument) statements_.push_back(statement_of(line));
    statements_.push_back(denial);
    const std::string name = candidate_name(geometry, target);
    if (const std::optional<Candidates> model = decider_.find_model(geometry, statements_, deadline)) {
      return refuted(fmt::format("the lines of the argument do{}{}", is_removal ? kNotRuledOut : kNotForced, name),
                     *model);
    }
    return refuted(fmt::format("no single line of the argument {} {}, though several together do",
                               is_removal ? "rules out" : "forces", name));
  }

  Decider decider_;
  Statements statements_;  // kept for its memory
  // The checker counts the puzzle's solutions for itself. It does so after the steps that it has proved from the start,
  // which keep every solution and leave a much smaller problem.
  std::optional<Position> reduced_;
  std::optional<long> solutions_;
};

Checker::Checker() = default;
Checker::~Checker() = default;

Check Checker::check(const Position& position, const Step& step, const Deadline& deadline) {
  if (!is_step_in_grid(position.geometry(), step)) return refuted("the step names a cell or digit outside the grid");
  if (!state_) state_ = std::make_unique<State>();  // starting Z3 takes milliseconds, so wait for the first step
  try {
    return state_->check(position, step, deadline);
  } catch (const TimedOut& timeout) {
    return {Verdict::kUnknown, timeout.what(), {}};
  }
}

}  // namespace kempe
