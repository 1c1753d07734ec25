#include "kempe/solver/solver.hpp"

#include <array>
#include <utility>

#include "kempe/solver/engine.hpp"
#include "kempe/solver/path_search.hpp"
#include "kempe/solver/session.hpp"

namespace kempe {

std::string_view status_name(Status status) {
  constexpr std::array<std::string_view, 6> kNames = {"solved", "open", "stuck", "multiple", "none", "timeout"};
  return kNames.at(static_cast<std::size_t>(status));
}

// Gives the deductions of a session their words, and has them checked.
class Solver::Run {
 public:
  Run(Solver& solver, const Position& position, const Deadline& deadline)
      : solver_(solver), options_(solver.options_), deadline_(deadline), outcome_{position, position} {}

  Outcome finish(void (Run::*work)(Session&)) && {
    outcome_.unbounded = options_.unbounded;
    std::optional<Session> session;
    try {
      session.emplace(outcome_.start, options_.rules, SessionOptions{options_.unbounded, deadline_, options_.watch});
      outcome_.start = session->position();
      if (session->solutions().count == 0) {
        outcome_.status = Status::kNone;
        outcome_.reason = explain_no_solution(outcome_.start, deadline_);
      } else {
        if (session->solutions().count > 1) {
          outcome_.status = Status::kMultiple;
          outcome_.examples = session->solutions().examples;
        }
        (this->*work)(*session);
      }
    } catch (const TimedOut&) {
      // That there is no solution stays the answer. With several, `examples` says so, and the steps are not all.
      if (outcome_.status == Status::kNone) {
        outcome_.reason = kNoTimeForCause;
      } else {
        outcome_.status = Status::kTimeout;
      }
    }
    if (session) {
      outcome_.end = session->position();
      outcome_.cut_short.insert(session->cut_short().begin(), session->cut_short().end());
    }
    return std::move(outcome_);
  }

  void solve(Session& session) {
    outcome_.steps.reserve(session.position().geometry().cell_count());
    while (!session.position().is_complete()) {
      std::optional<Step> step = next_step(session);
      if (!step || !record(session.position(), std::move(*step))) return;
      session.apply(outcome_.steps.back().step);
      if (!options_.stops_after_one) continue;
      if (session.solutions().count == 1) outcome_.status = Status::kOpen;
      return;
    }
    outcome_.status = Status::kSolved;
  }

  // Only the path that wins gets words and proofs.
  void solve_for_goal(Session& session) {
    const FoundPath found = find_path(session, options_.goal.value());
    outcome_.cut_short = found.cut_short;
    for (const PathMove& move : found.moves) {
      if (!record(session.position(), step_of(move))) return;
      session.apply(move.found->deduction);
    }
    outcome_.path = found.summary;
    if (session.position().is_complete()) outcome_.status = Status::kSolved;
  }

  void list(Session& session) {
    if (session.solutions().count == 1)
      outcome_.status = session.position().is_complete() ? Status::kSolved : Status::kOpen;
    for (const Rule* rule : options_.rules.rules) {
      for (CostedDeduction& found : session.deductions(*rule)) {
        deadline_.throw_if_passed();
        if (options_.finishing && !finishes_after(session, found.deduction)) continue;
        record(session.position(), session.step_of(std::move(found)));
      }
    }
  }

 private:
  std::optional<Step> next_step(Session& session) const {
    if (std::optional<CostedDeduction> found = session.best()) return session.step_of(std::move(*found));
    if (session.solutions().count == 1 && options_.rules.search) return session.search_step();
    return std::nullopt;
  }

  bool finishes_after(Session session, const Deduction& deduction) const {
    session.apply(deduction);
    settle(session, options_.finishing.value().rules);
    return session.position().is_complete();
  }

  // Returns whether the step stands.
  bool record(const Position& position, Step&& step) {
    Check check = options_.check ? solver_.checker_.check(position, step, deadline_) : Check();
    const Verdict verdict = check.verdict;
    outcome_.steps.push_back({std::move(step), std::move(check)});
    if (verdict == Verdict::kUnknown) throw TimedOut();
    return verdict != Verdict::kRefuted;
  }

  Solver& solver_;
  const SolveOptions& options_;
  const Deadline& deadline_;
  Outcome outcome_;
};

Solver::Solver(SolveOptions options) : options_(std::move(options)) {}

Outcome Solver::solve(const Position& position, const Deadline& deadline) {
  return Run(*this, position, deadline).finish(options_.goal ? &Run::solve_for_goal : &Run::solve);
}

Outcome Solver::list_steps(const Position& position, const Deadline& deadline) {
  return Run(*this, position, deadline).finish(&Run::list);
}

}  // namespace kempe
