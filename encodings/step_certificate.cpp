#include "kempe/encodings/step_certificate.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "kempe/core/candidate_set.hpp"
#include "kempe/core/words.hpp"
#include "kempe/encodings/check/cell_digits.hpp"
#include "kempe/encodings/check/closed_entry.hpp"
#include "kempe/encodings/check/premises.hpp"
#include "kempe/encodings/multipliers.hpp"
#include "kempe/encodings/prove/sat_solver.hpp"
#include "kempe/encodings/relation_clauses.hpp"

namespace kempe {
namespace {

// The clauses of the statements come first, so many with each label, and the conflicts and constraints after them.
LabelledFormula labelled(const Geometry& geometry, const Formula& formula, std::string title,
                         const std::vector<std::pair<const char*, std::size_t>>& counts, const Deadline& deadline) {
  LabelledFormula whole{std::move(title), std::vector<std::string>(formula.variables.size())};
  std::ranges::transform(formula.variables, whole.names.begin(),
                         [&](Candidate each) { return candidate_name(geometry, each); });
  auto next = formula.clauses.begin();
  for (const auto& [label, count] : counts) {
    whole.groups.push_back({label, {next, next + static_cast<long>(count)}});
    next += static_cast<long>(count);
  }
  whole.groups.push_back({"conflict", {next, formula.clauses.end()}});
  RelationClauses relations = relation_clauses(geometry, formula, deadline);
  whole.names.resize(relations.variables);
  whole.groups.push_back({"constraint", std::move(relations.clauses)});
  return whole;
}

std::optional<Candidates> model_of(const Geometry& geometry, const Formula& formula, const Deadline& deadline) {
  SatSolver solver;
  solver.add(formula.clauses, deadline);
  solver.add(relation_clauses(geometry, formula, deadline).clauses, deadline);
  if (!solver.solve(deadline).value_or(false)) return std::nullopt;
  Candidates held;
  for (int variable = 1; variable <= std::ssize(formula.variables); ++variable) {
    if (solver.holds(variable)) held.push_back(formula.variables[variable - 1]);
  }
  std::ranges::sort(held);
  return held;
}

Candidates other_filling_of(const Position& position, const Step& step, std::size_t entry, const Deadline& deadline) {
  const Geometry& geometry = position.geometry();
  if (geometry.is_plain()) return model_of(geometry, other_fillings(position, step.closed[entry]), deadline).value();
  Decider decider;
  return find_other_filling(position, step.closed[entry], step.unless_of(entry), decider, deadline)
      .other_filling.value();
}

// The last of the `count` first clauses denies the conclusions. Empty unless each of its literals fails by counting.
std::vector<Sum> sums_of(const Geometry& geometry, const Formula& formula, std::size_t count,
                         const Deadline& deadline) {
  std::vector<Clause> clauses(formula.clauses.begin(), formula.clauses.begin() + static_cast<long>(count));
  std::vector<Sum> sums;
  for (const int literal : formula.clauses[count - 1]) {
    clauses.back() = {literal};
    std::optional<Sum> sum = find_multipliers(geometry, formula.variables, clauses, deadline);
    if (!sum) return {};
    sums.push_back(std::move(*sum));
  }
  return sums;
}

}  // namespace

StepCertificate certify(const Position& position, const Step& step, const std::string& title,
                        const Deadline& deadline) {
  constexpr int kConflictsOfAShortProof = 20'000;
  const Geometry& geometry = position.geometry();
  const std::vector<Candidates> truths = step.rule == kSearchRule ? every_truth(position) : step.truths;
  const std::vector<int> constraints = step.rule == kSearchRule ? every_constraint(geometry) : step.constraints;
  Statements statements = one_of_each(truths);
  const std::vector<Candidates> whole_cells = whole_cells_of(geometry, statements, constraints);
  for (const Candidates& cell : whole_cells) statements.push_back(Statement::one_of(cell));
  StepCertificate certificate;
  for (std::size_t entry = 0; entry < step.closed.size(); ++entry) {
    statements.push_back({step.closed[entry], step.unless_of(entry)});
    certificate.other_fillings.push_back(other_filling_of(position, step, entry, deadline));
  }
  statements.push_back({step.place, step.remove});
  Formula formula = formula_of(geometry, statements, deadline);
  formula.constraints = constraints;
  const LabelledFormula whole = labelled(
      geometry, formula, title + "\nA model meets the premises and denies a conclusion.",
      {{"truth", truths.size()}, {"cell", whole_cells.size()}, {"closed entry", step.closed.size()}, {"denial", 1}},
      deadline);
  certificate.refutation = refute(whole, deadline, kConflictsOfAShortProof);
  if (certificate.refutation) return certificate;
  certificate.variables = formula.variables;
  if (step.rule != kSearchRule && constraints.empty())
    certificate.sums = sums_of(geometry, formula, statements.size(), deadline);
  if (!certificate.sums.empty()) return certificate;
  certificate.refutation = refute(whole, deadline);
  if (!certificate.refutation) throw std::logic_error("a proved step has a counter-model: " + title);
  return certificate;
}

std::optional<UniqueCertificate> certify_unique(const Position& position, const std::string& title,
                                                const Deadline& deadline) {
  const Geometry& geometry = position.geometry();
  const std::vector<Candidates> truths = every_truth(position.start());
  Statements statements = one_of_each(truths);
  const auto whole_formula = [&] {
    Formula formula = formula_of(geometry, statements, deadline);
    formula.constraints = every_constraint(geometry);
    return formula;
  };
  const std::optional<Candidates> held = model_of(geometry, whole_formula(), deadline);
  if (!held) return std::nullopt;
  statements.push_back(Statement::not_all_of(*held));
  std::optional<Refutation> refutation =
      refute(labelled(geometry, whole_formula(), title + "\nA model is a second solution.",
                      {{"truth", truths.size()}, {"denial", 1}}, deadline),
             deadline);
  if (!refutation) return std::nullopt;
  Filling solution(geometry.cell_count());
  for (const auto [cell, digit] : *held) solution[cell] = digit;
  return UniqueCertificate{solution, std::move(*refutation)};
}

}  // namespace kempe
