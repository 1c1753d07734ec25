#include "kempe/encodings/prove/circuit_solver.hpp"

#include <cstdlib>
#include <set>

#include "kempe/encodings/check/z3_session.hpp"

namespace kempe {

struct CircuitSolver::State {
  Z3Session session;
  z3::solver solver = session.sat_solver();
  z3::model model{session.context()};
};

CircuitSolver::CircuitSolver(const Circuit& circuit) : circuit_(circuit), state_(std::make_unique<State>()) {}

CircuitSolver::~CircuitSolver() = default;

bool CircuitSolver::solve(const Deadline& deadline, const Bits& assumptions) {
  constexpr std::size_t kBetweenLooks = 4096;
  for (; loaded_ < circuit_.clauses().size(); ++loaded_) {
    if (loaded_ % kBetweenLooks == 0) deadline.throw_if_passed();
    state_->solver.add(state_->session.clause(circuit_.clauses()[loaded_]));
  }
  z3::expr_vector assumed(state_->session.context());
  for (const Bit bit : assumptions) assumed.push_back(state_->session.literal(bit));
  if (!is_satisfiable(check_until(state_->solver, deadline, assumed))) return false;
  state_->model = state_->solver.get_model();
  return true;
}

bool CircuitSolver::holds(Bit bit) const { return state_->session.holds(state_->model, std::abs(bit)) == (bit > 0); }

Bits CircuitSolver::core(const Bits& assumptions) const {
  std::set<unsigned> used;
  for (const z3::expr& literal : state_->solver.unsat_core()) used.insert(literal.id());
  Bits kept = assumptions;
  std::erase_if(kept, [&](Bit bit) { return !used.contains(state_->session.literal(bit).id()); });
  return kept;
}

}  // namespace kempe
