#include "kempe/encodings/check/z3_session.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <new>
#include <stop_token>
#include <thread>

namespace kempe {
namespace {

// Interrupts Z3 after so many seconds, unless the thread is stopped first. An interrupt only raises a flag, and a check
// clears that flag as it starts. One that comes a moment early is therefore lost, so they are repeated.
std::jthread interrupt_after(double seconds, z3::context& context, std::atomic<bool>& is_interrupted) {
  return std::jthread([seconds, &context, &is_interrupted](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleep;
    std::chrono::duration<double> pause(seconds);
    while (!sleep.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) {
      is_interrupted = true;
      context.interrupt();
      pause = std::chrono::milliseconds(1);
    }
  });
}

// Z3 would otherwise swallow the signal and answer `unknown`.
z3::solver ignoring_ctrl_c(z3::solver solver) {
  solver.set("ctrl_c", false);
  return solver;
}

// The C++ interface would go on with the null that stands for a context or a term which could not be made.
Z3_context new_context() {
  const z3::config config;
  Z3_context context = config == nullptr ? nullptr : Z3_mk_context_rc(config);
  if (context == nullptr) throw std::bad_alloc();
  return context;
}

void throw_if_out_of_memory(Z3_context /*context*/, Z3_error_code error) {
  if (error == Z3_MEMOUT_FAIL && std::uncaught_exceptions() == 0) throw std::bad_alloc();
}

}  // namespace

Z3Session::Z3Session() : owned_(new_context(), Z3_del_context) {
  Z3_set_error_handler(context_, throw_if_out_of_memory);
}

const z3::expr& Z3Session::literal(int number) {
  assert(number != 0);
  const auto variable = static_cast<std::size_t>(std::abs(number));
  while (literals_.size() < 2 * variable) {
    const z3::expr fresh =
        context_.constant(context_.int_symbol(static_cast<int>(literals_.size() / 2)), context_.bool_sort());
    literals_.push_back(fresh);
    literals_.push_back(!fresh);
  }
  return literals_[2 * variable - (number > 0 ? 2 : 1)];
}

std::vector<Z3_ast> Z3Session::terms_of(const Clause& literals) {
  std::vector<Z3_ast> terms(literals.size());
  std::ranges::transform(literals, terms.begin(), [&](int number) -> Z3_ast { return literal(number); });
  return terms;
}

z3::expr Z3Session::clause(const Clause& literals) {
  if (literals.empty()) return context_.bool_val(false);
  if (literals.size() == 1) return literal(literals.front());
  const std::vector<Z3_ast> terms = terms_of(literals);
  return {context_, Z3_mk_or(context_, static_cast<unsigned>(terms.size()), terms.data())};
}

z3::solver Z3Session::smt_solver() { return ignoring_ctrl_c({context_, z3::solver::simple()}); }

z3::solver Z3Session::quick_solver() {
  z3::solver solver = smt_solver();
  solver.set("max_conflicts", kQuickConflicts);
  solver.set("relevancy", 0U);
  solver.set("arith.solver", 2U);  // the older simplex, which is a sixth faster on the small sums of a line
  return solver;
}

z3::solver Z3Session::sat_solver() { return ignoring_ctrl_c({context_, "QF_FD"}); }

void Z3Session::add(z3::solver& solver, std::span<const Clause> clauses, const Deadline& deadline) {
  constexpr std::size_t kBetweenLooks = 4096;
  constexpr double kClearingShare = 0.4;  // of the time that loading took; measured on grids of 25 and 35 digits
  for (std::size_t first = 0; first < clauses.size(); first += kBetweenLooks) {
    const std::optional<double> before = deadline.seconds_left();
    if (before && *before <= seconds_to_clear_) throw TimedOut();
    for (const Clause& each : clauses.subspan(first, std::min(kBetweenLooks, clauses.size() - first))) {
      solver.add(clause(each));
    }
    if (before && clauses.size() > kLargeFormula) {
      seconds_to_clear_ += kClearingShare * (*before - *deadline.seconds_left());
    }
  }
}

z3::check_result Z3Session::check(z3::solver& solver, const Deadline& deadline, const Clause& assumed) {
  std::optional<double> seconds = deadline.seconds_left();
  if (seconds && (*seconds -= seconds_to_clear_) <= 0) return z3::unknown;
  const std::optional<z3::check_result> result = check_within(seconds, solver, deadline, assumed);
  // Z3 turns its own exceptions into `unknown`, and with no limit set only a lack of memory raises one.
  if (result == z3::unknown) throw std::bad_alloc();
  return result.value_or(z3::unknown);
}

z3::check_result Z3Session::quick_check(z3::solver& solver, const Deadline& deadline, const Clause& assumed) {
  return check_within(std::nullopt, solver, deadline, assumed).value_or(z3::unknown);
}

std::optional<z3::check_result> Z3Session::check_within(std::optional<double> seconds, z3::solver& solver,
                                                        const Deadline& deadline, const Clause& assumed) {
  const std::vector<Z3_ast> terms = terms_of(assumed);
  std::atomic<bool> is_interrupted = false;
  Z3_lbool answer = Z3_L_UNDEF;
  {
    const std::jthread on_time = seconds ? interrupt_after(*seconds, context_, is_interrupted) : std::jthread();
    std::jthread on_cancel;  // outlives the callback that starts it
    const std::stop_callback callback(deadline.cancellation(),
                                      [&] { on_cancel = interrupt_after(0, context_, is_interrupted); });
    answer = Z3_solver_check_assumptions(context_, solver, static_cast<unsigned>(terms.size()), terms.data());
  }
  if (!is_interrupted) {
    context_.check_error();
    return z3::to_check_result(answer);
  }
  // An interrupt that came a moment late has left the flag up, and the next push would throw. Only a check clears it.
  smt_solver().check();
  return std::nullopt;
}

std::vector<int> Z3Session::true_variables(const z3::model& model, std::size_t count) {
  std::vector<int> variables;
  for (int variable = 1; variable <= static_cast<int>(count); ++variable) {
    if (holds(model, variable)) variables.push_back(variable);
  }
  return variables;
}

bool is_satisfiable(z3::check_result result) {
  if (result == z3::unknown) throw TimedOut();
  return result == z3::sat;
}

}  // namespace kempe
