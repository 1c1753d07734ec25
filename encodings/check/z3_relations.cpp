#include "kempe/encodings/check/z3_relations.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <string>

namespace kempe {
namespace {

z3::expr total_of(const z3::expr_vector& terms) { return terms.empty() ? terms.ctx().real_val(0) : z3::sum(terms); }

// Parts the cells of a sum into sets that have one weight and all see each other.
std::vector<std::vector<Cell>> differing_terms(const Geometry& geometry, std::vector<Linear::Term> terms) {
  std::vector<std::vector<Cell>> sets;
  while (!terms.empty()) {
    std::vector<Cell>& set = sets.emplace_back();
    std::erase_if(terms, [&, weight = terms.front().weight](Linear::Term term) {
      const auto is_seen = [&](Cell member) { return geometry.sees(member, term.cell); };
      if (term.weight != weight || !std::ranges::all_of(set, is_seen)) return false;
      set.push_back(term.cell);
      return true;
    });
  }
  return sets;
}

}  // namespace

Z3Relations::Z3Relations(Z3Session& session, z3::solver& solver, const Geometry& geometry, const Formula& formula)
    : session_(session),
      context_(session.context()),
      solver_(solver),
      geometry_(geometry),
      formula_(formula),
      variables_(geometry.cell_count()) {
  for (int variable = 1; variable <= std::ssize(formula.variables); ++variable) {
    const auto [cell, digit] = formula.variables[variable - 1];
    variables_[cell][digit] = variable;
  }
}

z3::expr Z3Relations::holds(Candidate candidate, const Filling& fixed) {
  const auto [cell, digit] = candidate;
  if (!fixed.empty() && fixed[cell] != kBlank) return context_.bool_val(fixed[cell] == digit);
  const auto variable = variables_[cell].find(digit);
  return variable == variables_[cell].end() ? context_.bool_val(false) : session_.literal(variable->second);
}

z3::expr Z3Relations::one_holds(std::span<const Cell> cells, std::span<const Digit> digits, const Filling& fixed) {
  z3::expr_vector ways(context_);
  for (const Cell cell : cells) {
    for (const Digit digit : digits) {
      if (const z3::expr way = holds({cell, digit}, fixed); !way.is_false()) ways.push_back(way);
    }
  }
  return ways.empty() ? context_.bool_val(false) : z3::mk_or(ways);
}

// A real will do, since the candidates are whole.
z3::expr Z3Relations::number(Cell cell) {
  if (const auto known = numbers_.find(cell); known != numbers_.end()) return known->second;
  const std::map<Digit, int>& own = variables_[cell];
  const bool is_filled = formula_.filled.contains(cell);
  const int least = is_filled ? own.begin()->first + 1 : 1;
  const int most = is_filled ? own.rbegin()->first + 1 : geometry_.size();
  if (least == most) return context_.real_val(least);
  z3::expr made = context_.real_const(("n" + std::to_string(cell)).c_str());
  solver_.add(made >= least);
  solver_.add(made <= most);
  for (const auto& [digit, variable] : own) {
    if (digit + 1 > least) solver_.add(session_.literal(-variable) || made >= digit + 1);
    if (digit + 1 < most) solver_.add(session_.literal(-variable) || made <= digit + 1);
  }
  numbers_.emplace(cell, made);
  return made;
}

z3::expr Z3Relations::sum_of(std::span<const Cell> cells) {
  z3::expr_vector terms(context_);
  for (const Cell cell : cells) terms.push_back(number(cell));
  return total_of(terms);
}

z3::expr Z3Relations::holds(const Linear& linear, const Filling& fixed) {
  z3::expr_vector terms(context_);
  for (const auto [cell, weight] : linear.terms) {
    const bool is_fixed = !fixed.empty() && fixed[cell] != kBlank;
    terms.push_back(weight * (is_fixed ? context_.real_val(fixed[cell] + 1) : number(cell)));
  }
  const z3::expr total = total_of(terms);
  return total >= linear.least && total <= linear.most;
}

z3::expr Z3Relations::holds(const FillingTable& table, const Filling& fixed) {
  z3::expr_vector ways(context_);
  for (const Filling& filling : table.fillings) {
    z3::expr_vector needs(context_);
    for (std::size_t i = 0; i < filling.size(); ++i) {
      const std::span<const Cell> cell(&table.cells[i], 1);
      const std::span<const Digit> digit(&filling[i], 1);
      needs.push_back(one_holds(table.in_any_order ? table.cells : cell, digit, fixed));
      if (table.in_any_order) needs.push_back(one_holds(cell, filling, fixed));
      if (needs.back().is_false()) break;
    }
    if (!needs.back().is_false()) ways.push_back(z3::mk_and(needs));
  }
  return ways.empty() ? context_.bool_val(false) : z3::mk_or(ways);
}

// If each cell of a house has a digit, or each digit a place, then the conflicts leave it every digit once. Z3 would
// need exponential time to find that out. The cells of `filled` are known to have a digit.
void Z3Relations::add_house_sum(House house, const WideCells& filled) {
  const std::vector<Cell>& cells = geometry_.cells(house);
  if (std::ranges::any_of(cells, [&](Cell cell) { return !filled.contains(cell) && variables_[cell].empty(); })) return;
  const std::vector<Digit> digits = geometry_.digits().list();
  z3::expr_vector has_digit(context_);
  for (const Cell& cell : cells) {
    if (!filled.contains(cell)) has_digit.push_back(one_holds({&cell, 1}, digits));
  }
  const z3::expr adds_up = sum_of(cells) == geometry_.size() * (geometry_.size() + 1) / 2;
  if (has_digit.empty()) return solver_.add(adds_up);
  z3::expr_vector has_place(context_);
  for (const Digit& digit : digits) has_place.push_back(one_holds(cells, {&digit, 1}));
  solver_.add(z3::implies(z3::mk_and(has_place), z3::mk_and(has_digit)));
  solver_.add(z3::implies(z3::mk_and(has_digit), adds_up));
}

// Likewise, cells that all see each other and each have a digit hold as many digits, and add up to those.
void Z3Relations::add_digit_counts(const std::vector<Cell>& cells) {
  z3::expr_vector counts(context_);
  z3::expr_vector values(context_);
  for (const Digit digit : geometry_.digits()) {
    const z3::expr is_held = one_holds(cells, {&digit, 1});
    if (is_held.is_false()) continue;
    const z3::expr count = context_.real_const(("k" + std::to_string(names_++)).c_str());
    solver_.add(count >= 0 && count <= 1 && z3::ite(is_held, count >= 1, count <= 0));
    counts.push_back(count);
    values.push_back((digit + 1) * count);
  }
  solver_.add(total_of(counts) == static_cast<int>(cells.size()) && total_of(values) == sum_of(cells));
}

void Z3Relations::require_constraints() {
  constexpr std::size_t kFewestToCount = 4;  // fewer cells are soon tried out
  const auto has_variables = [&](Cell cell) { return !variables_[cell].empty(); };
  WideCells filled = formula_.filled;
  bool has_sum = false;
  std::set<std::vector<Cell>> differing;
  for (const int place : formula_.constraints) {
    const ConstraintDefinition& definition = geometry_.definitions()[place];
    filled |= WideCells::from(cited_cells(definition));
    for (const Linear& linear : definition.linears) {
      solver_.add(holds(linear));
      has_sum = true;
      for (std::vector<Cell>& cells : differing_terms(geometry_, linear.terms)) differing.insert(std::move(cells));
    }
    for (const FillingTable& table : definition.tables) {
      if (std::ranges::all_of(table.cells, has_variables)) solver_.add(holds(table));
    }
  }
  if (!has_sum) return;
  for (House house = 0; house < geometry_.house_count(); ++house) {
    add_house_sum(house, filled);
    differing.insert(geometry_.cells(house));
  }
  std::set<std::vector<Cell>> counted;
  for (std::vector<Cell> cells : differing) {
    std::erase_if(cells, [&](Cell cell) { return !filled.contains(cell) || variables_[cell].size() < 2; });
    if (cells.size() >= kFewestToCount && std::ssize(cells) < geometry_.size() && counted.insert(cells).second) {
      add_digit_counts(cells);
    }
  }
}

z3::solver solver_for(Z3Session& session, const Geometry& geometry, const Formula& formula, const Deadline& deadline) {
  const auto has_sum = [&](int place) { return !geometry.definitions()[place].linears.empty(); };
  z3::solver solver = std::ranges::any_of(formula.constraints, has_sum) ? session.smt_solver() : session.sat_solver();
  session.add(solver, formula.clauses, deadline);
  if (!formula.constraints.empty()) Z3Relations(session, solver, geometry, formula).require_constraints();
  return solver;
}

}  // namespace kempe
