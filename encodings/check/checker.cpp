// The step checker. It confirms each premise against the position, and then asks Z3 for an assignment that meets the
// premises and denies a conclusion. It knows no technique: a step's rule matters only if it is `search`.
// Premises are confirmed every time; only Z3's answer to a formula that it has already refuted is used again.

#include "kempe/encodings/check/checker.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include <fmt/core.h>

#include "kempe/core/sort_unique.hpp"
#include "kempe/core/words.hpp"
#include "kempe/encodings/check/clauses.hpp"
#include "kempe/encodings/check/obligation.hpp"
#include "kempe/encodings/check/step_shape.hpp"
#include "kempe/encodings/check/z3_count.hpp"
#include "kempe/encodings/check/z3_session.hpp"

namespace kempe {
namespace {

Check refuted(std::string reason, Candidates counter_model = {}) {
  return {Verdict::kRefuted, std::move(reason), std::move(counter_model)};
}

bool fits_geometry(const Geometry& geometry, const Step& step) {
  const auto fit = [&](const Candidates& candidates) {
    return std::ranges::all_of(candidates, [&](Candidate each) {
      return each.cell >= 0 && each.cell < geometry.cell_count() && each.digit >= 0 && each.digit < geometry.size();
    });
  };
  return fit(step.place) && fit(step.remove) && std::ranges::all_of(step.truths, fit) &&
         std::ranges::all_of(step.closed, fit);
}

std::vector<Clause> clauses_of(const Obligation& obligation) {
  std::vector<Clause> conflicts;
  for (const Clause& group : obligation.at_most_one) add_at_most_one(conflicts, group);
  sort_unique(conflicts);
  conflicts.insert(conflicts.end(), obligation.premises.begin(), obligation.premises.end());
  conflicts.push_back(obligation.denials);
  return conflicts;
}

// For `search`: the whole position, and the denial of a conclusion.
Clauses whole_position_against(const Position& position, const Step& step) {
  Clauses formula = encode(position);
  const auto variable = [&](Candidate candidate) {
    const auto known = std::ranges::find(formula.variables, candidate);
    const int number = static_cast<int>(known - formula.variables.begin()) + 1;
    if (known == formula.variables.end()) {
      formula.variables.push_back(candidate);
      formula.clauses.push_back({-number});
    }
    return number;
  };
  Clause denials;
  for (const Candidate candidate : step.place) denials.push_back(-variable(candidate));
  for (const Candidate candidate : step.remove) denials.push_back(variable(candidate));
  formula.clauses.push_back(denials);
  return formula;
}

// Clause learning needs exponential time to see that n cells cannot hold n - 1 digits. Over the reals the same
// constraints are a small linear program, and if that has no solution then neither have the Booleans.
bool counting_refutes(const Obligation& obligation, const Deadline& deadline) {
  z3::context context;
  z3::solver solver(context, z3::solver::simple());
  const auto value = [&](int literal) {
    const z3::expr variable = context.constant(context.int_symbol(std::abs(literal)), context.real_sort());
    return literal > 0 ? variable : 1 - variable;
  };
  const auto sum = [&](const Clause& literals) {
    z3::expr_vector terms(context);
    for (const int literal : literals) terms.push_back(value(literal));
    return z3::sum(terms);
  };
  for (int variable = 1; variable <= std::ssize(obligation.variables); ++variable) {
    solver.add(value(variable) >= 0 && value(variable) <= 1);
  }
  for (const Clause& clause : obligation.premises) solver.add(sum(clause) >= 1);
  for (const Clause& group : obligation.at_most_one) solver.add(sum(group) <= 1);
  // One at a time, since halves of two denials can pass where neither whole one does.
  return std::ranges::all_of(obligation.denials, [&](int denial) {
    solver.push();
    solver.add(value(denial) >= 1);
    const bool is_refuted = check_until(solver, deadline) == z3::unsat;
    solver.pop();
    return is_refuted;
  });
}

// Decides with no limit but the deadline. A new context makes the counter-model the same on every run and thread.
std::optional<Candidates> find_model(const Candidates& variables, const std::vector<Clause>& clauses,
                                     const Deadline& deadline) {
  Z3Session session;
  z3::solver solver = session.sat_solver(clauses);
  if (!is_satisfiable(check_until(solver, deadline))) return std::nullopt;
  Candidates held;
  for (const int variable : session.true_variables(solver.get_model(), variables.size())) {
    held.push_back(variables[variable - 1]);
  }
  std::ranges::sort(held);
  return held;
}

Check refuted_by(const Geometry& geometry, const Step& step, const Candidates& model, std::string_view premises) {
  const auto holds = [&](Candidate candidate) { return std::ranges::binary_search(model, candidate); };
  if (const auto kept = std::ranges::find_if(step.remove, holds); kept != step.remove.end()) {
    return refuted(fmt::format("{} not rule out {}", premises, candidate_name(geometry, *kept)), model);
  }
  const Candidate missed = *std::ranges::find_if_not(step.place, holds);
  return refuted(fmt::format("{} not force {}", premises, candidate_name(geometry, missed)), model);
}

}  // namespace

class Checker::State {
 public:
  Check check(const Position& position, const Step& step, const Deadline& deadline) {
    if (!reduced_ || !reduced_->has_same_puzzle(position)) {
      reduced_ = position.start();
      solutions_.reset();
    }
    Check check = judge(position, step, deadline);
    const bool only_narrows = std::ranges::all_of(step.place, [&](Candidate placed) { return position.has(placed); });
    if (!solutions_ && check.verdict == Verdict::kProved && only_narrows && *reduced_ == position)
      reduced_->apply(step);
    return check;
  }

 private:
  Check judge(const Position& position, const Step& step, const Deadline& deadline) {
    deadline.throw_if_passed();
    const Geometry& geometry = position.geometry();
    if (step.place.empty() && step.remove.empty()) return refuted("the step concludes nothing");
    for (const Candidates& truth : step.truths) {
      if (is_truth(position, truth)) continue;
      return refuted(
          fmt::format("[{}] is neither all the candidates of a cell nor all the places of a digit in a house",
                      candidate_list(geometry, truth, "or")));
    }
    if (std::optional<Check> fault = closed_fault(position, step, deadline)) return *fault;

    if (step.rule == kSearchRule) {
      const Clauses formula = whole_position_against(position, step);
      const std::optional<Candidates> model = model_of(formula.variables, formula.clauses, deadline);
      return model ? refuted_by(geometry, step, *model, "the position does") : Check{Verdict::kSearched};
    }
    std::optional<StepShape> shape = StepShape::of(geometry, step);
    if (shape && proved_.contains(*shape)) return {Verdict::kProved};
    Check check = prove(geometry, step, shape, deadline);
    if (shape && check.verdict == Verdict::kProved) proved_.add(std::move(*shape));
    return check;
  }

  Check prove(const Geometry& geometry, const Step& step, const std::optional<StepShape>& shape,
              const Deadline& deadline) {
    const z3::check_result quick = quick_check(shape ? shape->clauses() : clauses_of(obligation_of(geometry, step)));
    if (quick == z3::unsat) return {Verdict::kProved};
    const Obligation obligation = obligation_of(geometry, step);
    if (quick == z3::unknown && counting_refutes(obligation, deadline)) return {Verdict::kProved};
    const std::optional<Candidates> model = find_model(obligation.variables, clauses_of(obligation), deadline);
    return model ? refuted_by(geometry, step, *model, "the premises do") : Check{Verdict::kProved};
  }

  class Scope {
   public:
    Scope(State& state, const std::vector<Clause>& clauses) : solver_(state.solver_) {
      solver_.push();
      for (const Clause& clause : clauses) solver_.add(state.session_.clause(clause));
    }
    ~Scope() { Z3_solver_pop(solver_.ctx(), solver_, 1); }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    z3::solver& solver_;
  };

  z3::check_result quick_check(const std::vector<Clause>& clauses) {
    const Scope scope(*this, clauses);
    return solver_.check();
  }

  std::optional<Candidates> model_of(const Candidates& variables, const std::vector<Clause>& clauses,
                                     const Deadline& deadline) {
    if (quick_check(clauses) == z3::unsat) return std::nullopt;
    return find_model(variables, clauses, deadline);
  }

  std::optional<Check> closed_fault(const Position& position, const Step& step, const Deadline& deadline) {
    for (const Candidates& entry : step.closed) {
      OtherFilling other = other_filling(position, entry);
      if (other.fault.empty()) {
        const z3::check_result quick = quick_check(other.clauses);
        if (quick == z3::sat || (quick == z3::unknown && find_model({}, other.clauses, deadline))) continue;
        other.fault = position.has_marks() ? "no other filling within the starting marks" : "no other filling";
        other.fault += " leaves every house with the same digits";
      }
      return refuted(fmt::format("[{}] is not closed: {}", candidate_list(position.geometry(), entry), other.fault));
    }
    if (step.closed.empty()) return std::nullopt;
    if (!solutions_) solutions_ = count_to_two(*reduced_, deadline);
    if (solutions_ == 1) return std::nullopt;
    return refuted(fmt::format("a closed entry needs a puzzle with one solution, and this one has {}",
                               solutions_ == 0 ? "none" : "several"));
  }

  long count_to_two(const Position& puzzle, const Deadline& deadline) {
    const Clauses formula = encode(puzzle);
    const Scope scope(*this, formula.clauses);
    z3::check_result result = solver_.check();
    if (result == z3::unsat) return 0;
    if (result == z3::sat) {
      Clause another = session_.true_variables(solver_.get_model(), formula.variables.size());
      for (int& literal : another) literal = -literal;
      solver_.add(session_.clause(another));
      result = solver_.check();
    }
    if (result == z3::unknown) return count_with_z3(puzzle, 2, deadline).count;
    return result == z3::sat ? 2 : 1;
  }

  Z3Session session_;
  z3::solver solver_ = session_.quick_solver();
  ProvedShapes proved_;
  // The checker counts the puzzle's solutions for itself. It does so after the steps that it has proved from the start,
  // which keep every solution and leave a much smaller problem.
  std::optional<Position> reduced_;
  std::optional<long> solutions_;
};

Checker::Checker() = default;
Checker::~Checker() = default;

Check Checker::check(const Position& position, const Step& step, const Deadline& deadline) {
  if (!fits_geometry(position.geometry(), step)) return refuted("the step names a cell or digit outside the grid");
  if (!state_) state_ = std::make_unique<State>();  // starting Z3 takes milliseconds, so wait for the first step
  try {
    return state_->check(position, step, deadline);
  } catch (const TimedOut& timeout) {
    return {Verdict::kUnknown, timeout.what(), {}};
  }
}

}  // namespace kempe
