#include "kempe/encodings/check/closed_entry.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/words.hpp"
#include "kempe/encodings/check/premises.hpp"
#include "kempe/encodings/check/z3_relations.hpp"

namespace kempe {
namespace {

Filling as_filling(const Geometry& geometry, const Candidates& candidates) {
  Filling filling(geometry.cell_count(), kBlank);
  for (const auto [cell, digit] : candidates) filling[cell] = digit;
  return filling;
}

// What another filling could do, as any could that has the same digits in these cells.
struct SwapObstacle {
  std::string words;
  std::vector<Cell> cells;
};

// The cells around an entry, as they may be while it holds and nothing of `unless` does.
class Surroundings {
 public:
  Surroundings(const Position& position, const Candidates& entry, std::span<const Candidate> unless)
      : geometry_(position.geometry()), before_(as_filling(geometry_, entry)), possible_(geometry_.cell_count()) {
    for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
      for (const Digit digit : before_[cell] == kBlank ? position.candidates(cell) : DigitSet()) {
        const Candidate own{cell, digit};
        const auto conflicts = [&](Candidate each) { return geometry_.conflict(each, own); };
        if (std::ranges::none_of(entry, conflicts) && std::ranges::count(unless, own) == 0)
          possible_[cell].push_back(own);
      }
    }
  }

  std::optional<Candidate> conflict_of(Candidate own) const {
    for (const Cell peer : geometry_.peers(own.cell)) {
      if (std::ranges::count(possible_[peer], Candidate{peer, own.digit}) > 0) return Candidate{peer, own.digit};
    }
    return std::nullopt;
  }

  // The constraints that have only cells of the entry, and that it meets. Any other filling must meet them too.
  std::vector<int> inner_constraints() const {
    std::vector<int> places = every_constraint(geometry_);
    std::erase_if(places, [&](int place) {
      const ConstraintDefinition& definition = geometry_.definitions()[place];
      return std::ranges::any_of(cited_cells(definition), [&](Cell cell) { return before_[cell] == kBlank; }) ||
             !is_met(definition, before_);
    });
    return places;
  }

  std::optional<SwapObstacle> obstacle(const Candidates& other, const Deadline& deadline) const {
    for (const Candidate own : other) {
      if (const std::optional<Candidate> outside = conflict_of(own)) {
        return SwapObstacle{
            fmt::format("conflict with {}, which `unless` does not list", candidate_name(geometry_, *outside)),
            {own.cell}};
      }
    }
    const Filling after = as_filling(geometry_, other);
    for (int place = 0; place < std::ssize(geometry_.definitions()); ++place) {
      const ConstraintDefinition& definition = geometry_.definitions()[place];
      if (may_break(definition, after, deadline))
        return SwapObstacle{"break " + constraint_name(geometry_, place), cited_cells(definition)};
    }
    return std::nullopt;
  }

 private:
  bool may_break(const ConstraintDefinition& definition, const Filling& after, const Deadline& deadline) const {
    const std::vector<Cell> cells = cited_cells(definition);
    if (std::ranges::all_of(cells, [&](Cell cell) { return before_[cell] == after[cell]; })) return false;
    Statements statements;
    for (const Cell cell : cells) {
      if (before_[cell] == kBlank) statements.push_back(Statement::one_of(possible_[cell]));
    }
    const Formula formula = formula_of(geometry_, statements, deadline);
    Z3Session session;
    z3::solver solver = session.smt_solver();
    session.add(solver, formula.clauses, deadline);
    Z3Relations relations(session, solver, geometry_, formula);
    const auto holds_with = [&](const Filling& fixed) {
      z3::expr_vector parts(session.context());
      for (const Linear& linear : definition.linears) parts.push_back(relations.holds(linear, fixed));
      for (const FillingTable& table : definition.tables) parts.push_back(relations.holds(table, fixed));
      return z3::mk_and(parts);
    };
    solver.add(holds_with(before_) && !holds_with(after));
    return is_satisfiable(session.check(solver, deadline));
  }

  const Geometry& geometry_;
  Filling before_;
  std::vector<Candidates> possible_;  // for each cell outside the entry
};

}  // namespace

SwapVerdict find_other_filling(const Position& position, const Candidates& entry, std::span<const Candidate> unless,
                               Decider& decider, const Deadline& deadline) {
  const Surroundings surroundings(position, entry, unless);
  Formula formula = other_fillings(position, entry);
  std::string fault = no_filling_words(position);
  for (bool is_first = true;
       std::optional<Candidates> other = decider.find_model(position.geometry(), formula, deadline); is_first = false) {
    const std::optional<SwapObstacle> obstacle = surroundings.obstacle(*other, deadline);
    if (!obstacle) return {other};
    if (is_first) {
      fault = fmt::format("no other filling is safe; {} could {}", candidate_list(position.geometry(), *other),
                          obstacle->words);
      // The other fillings may be far too many to rule out one by one.
      formula.constraints = surroundings.inner_constraints();
      for (int i = 0; i < std::ssize(formula.variables); ++i) {
        if (surroundings.conflict_of(formula.variables[i])) formula.clauses.push_back({-1 - i});
      }
    }
    Clause& another = formula.clauses.emplace_back();
    for (const Candidate own : *other) {
      if (std::ranges::count(obstacle->cells, own.cell) == 0) continue;
      another.push_back(-1 - static_cast<int>(std::ranges::find(formula.variables, own) - formula.variables.begin()));
    }
  }
  return {.fault = fault};
}

}  // namespace kempe
