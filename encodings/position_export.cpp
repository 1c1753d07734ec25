#include "kempe/encodings/position_export.hpp"

#include <cstdlib>
#include <span>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/words.hpp"
#include "kempe/encodings/check/premises.hpp"
#include "kempe/encodings/relation_clauses.hpp"

namespace kempe {
namespace {

// The standard's operators take two or more.
std::string smt_term(std::string_view name, const std::vector<std::string>& terms, std::string_view of_none) {
  if (terms.size() >= 2) return fmt::format("({} {})", name, fmt::join(terms, " "));
  return terms.empty() ? std::string(of_none) : terms.front();
}

std::string numeral(int value) { return value < 0 ? fmt::format("(- {})", -long{value}) : std::to_string(value); }

std::string linear_term(const Geometry& geometry, const Linear& linear) {
  std::vector<std::string> terms;
  for (const auto [cell, weight] : linear.terms) {
    const std::string name = cell_name(geometry, cell);
    terms.push_back(weight == 1 ? name : fmt::format("(* {} {})", numeral(weight), name));
  }
  const std::string sum = smt_term("+", terms, "0");
  if (linear.is_equation()) return fmt::format("(= {} {})", sum, numeral(linear.least));
  return fmt::format("(<= {} {} {})", numeral(linear.least), sum, numeral(linear.most));
}

std::string table_term(const Position& position, const FillingTable& table) {
  std::vector<std::string> ways;
  for (const Filling& filling : table.fillings) {
    std::vector<std::string> needs;
    for (std::size_t i = 0; i < filling.size(); ++i) {
      std::vector<std::string> places;
      for (const Cell cell : table.in_any_order ? table.cells : std::span(&table.cells[i], 1)) {
        const Candidate own{cell, filling[i]};
        if (position.has(own)) places.push_back(candidate_name(position.geometry(), own));
      }
      if (places.empty()) break;
      needs.push_back(smt_term("or", places, "false"));
    }
    if (needs.size() == filling.size()) ways.push_back(smt_term("and", needs, "true"));
  }
  return smt_term("or", ways, "false");
}

WideCells summed_cells(const Geometry& geometry) {
  WideCells cells;
  for (const ConstraintDefinition& definition : geometry.definitions()) {
    for (const Linear& linear : definition.linears) {
      for (const Linear::Term term : linear.terms) cells.insert(term.cell);
    }
  }
  return cells;
}

std::string constraint_assertions(const Position& position, const Formula& formula, const Deadline& deadline) {
  const Geometry& geometry = position.geometry();
  std::string text;
  for (const Cell cell : summed_cells(geometry)) {
    const std::string name = cell_name(geometry, cell);
    text += fmt::format("(declare-const {0} Int)\n(assert (<= 1 {0} {1}))\n", name, geometry.size());
    for (const Digit digit : position.candidates(cell)) {
      text += fmt::format("(assert (= {} (= {} {})))\n", candidate_name(geometry, {cell, digit}), name, digit + 1);
    }
  }
  for (const int place : formula.constraints) {
    deadline.throw_if_passed();
    const ConstraintDefinition& own = geometry.definitions()[place];
    text += fmt::format("; {}\n", constraint_name(geometry, place));
    for (const Linear& linear : own.linears) text += fmt::format("(assert {})\n", linear_term(geometry, linear));
    for (const FillingTable& table : own.tables) text += fmt::format("(assert {})\n", table_term(position, table));
  }
  return text;
}

}  // namespace

std::string to_dimacs(const Position& position, const Deadline& deadline) {
  Formula formula = formula_of(position, deadline);
  const RelationClauses relations = relation_clauses(position.geometry(), formula, deadline);
  formula.clauses.insert(formula.clauses.end(), relations.clauses.begin(), relations.clauses.end());
  std::string text = "c Each line 'var NUMBER CANDIDATE' names a variable.\n";
  if (!relations.clauses.empty()) text += "c The other variables are gates of the constraints, which those fix.\n";
  for (std::size_t i = 0; i < formula.variables.size(); ++i) {
    text += fmt::format("c var {} {}\n", i + 1, candidate_name(position.geometry(), formula.variables[i]));
  }
  text += fmt::format("p cnf {} {}\n", relations.variables, formula.clauses.size());
  for (DeadlinePoll poll(deadline); const Clause& clause : formula.clauses) {
    poll.tick();
    for (const int literal : clause) text += fmt::format("{} ", literal);
    text += "0\n";
  }
  return text;
}

std::string to_smtlib(const Position& position, const Deadline& deadline) {
  const Formula formula = formula_of(position, deadline);
  std::string text = position.geometry().is_graph() ? "; The constant v5=3 says that vertex 5 has colour 3.\n"
                                                    : "; The constant r5c7=3 says that row 5, column 7 holds 3.\n";
  text += summed_cells(position.geometry()).any() ? "(set-logic QF_LIA)\n" : "(set-logic QF_UF)\n";
  std::vector<std::string> names;
  for (const Candidate candidate : formula.variables) {
    names.push_back(candidate_name(position.geometry(), candidate));
    text += fmt::format("(declare-const {} Bool)\n", names.back());
  }
  for (DeadlinePoll poll(deadline); const Clause& clause : formula.clauses) {
    poll.tick();
    std::vector<std::string> literals;
    for (const int literal : clause) {
      const std::string& name = names[std::abs(literal) - 1];
      literals.push_back(literal > 0 ? name : fmt::format("(not {})", name));
    }
    text += fmt::format("(assert {})\n", smt_term("or", literals, "false"));
  }
  return text + constraint_assertions(position, formula, deadline) + "(check-sat)\n";
}

}  // namespace kempe
