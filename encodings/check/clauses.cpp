#include "kempe/encodings/check/clauses.hpp"

#include <cstdlib>
#include <iterator>

#include <fmt/format.h>

#include "kempe/core/words.hpp"

namespace kempe {

Clauses encode(const Position& position) {
  const Geometry& geometry = position.geometry();
  Clauses formula;
  std::vector<std::vector<int>> variable(geometry.cell_count(), std::vector<int>(geometry.size()));
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    for (const Digit digit : position.candidates(cell)) {
      formula.variables.push_back({cell, digit});
      variable[cell][digit] = static_cast<int>(formula.variables.size());
    }
  }
  const auto add_truth = [&](Truth truth) {
    std::vector<int>& clause = formula.clauses.emplace_back();
    for (const auto [cell, digit] : position.candidates_of(truth)) clause.push_back(variable[cell][digit]);
  };
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) add_truth(Truth::of_cell(cell));
  for (House house = 0; house < geometry.house_count(); ++house) {
    for (const Digit digit : geometry.digits()) add_truth(Truth::of_house(house, digit));
  }
  for (const auto [cell, digit] : formula.variables) {
    const int own = variable[cell][digit];
    for (const int other : variable[cell]) {
      if (other > own) formula.clauses.push_back({-own, -other});
    }
    for (const Cell peer : geometry.peers(cell)) {
      if (variable[peer][digit] > own) formula.clauses.push_back({-own, -variable[peer][digit]});
    }
  }
  return formula;
}

std::string to_dimacs(const Position& position) {
  const Clauses formula = encode(position);
  std::string text = "c Each line 'var NUMBER CANDIDATE' names a variable.\n";
  const auto out = std::back_inserter(text);
  for (std::size_t i = 0; i < formula.variables.size(); ++i) {
    fmt::format_to(out, "c var {} {}\n", i + 1, candidate_name(position.geometry(), formula.variables[i]));
  }
  fmt::format_to(out, "p cnf {} {}\n", formula.variables.size(), formula.clauses.size());
  for (const std::vector<int>& clause : formula.clauses) {
    for (const int literal : clause) fmt::format_to(out, "{} ", literal);
    text += "0\n";
  }
  return text;
}

std::string to_smtlib(const Position& position) {
  const Clauses formula = encode(position);
  std::string text = "; The constant r5c7=3 says that row 5, column 7 holds 3.\n(set-logic QF_UF)\n";
  const auto out = std::back_inserter(text);
  std::vector<std::string> names;
  for (const Candidate candidate : formula.variables) {
    names.push_back(candidate_name(position.geometry(), candidate));
    fmt::format_to(out, "(declare-const {} Bool)\n", names.back());
  }
  for (const std::vector<int>& clause : formula.clauses) {
    std::vector<std::string> literals;
    for (const int literal : clause) {
      const std::string& name = names[std::abs(literal) - 1];
      literals.push_back(literal > 0 ? name : fmt::format("(not {})", name));
    }
    if (literals.size() >= 2) {  // the standard's `or` takes two or more
      fmt::format_to(out, "(assert (or {}))\n", fmt::join(literals, " "));
    } else {
      fmt::format_to(out, "(assert {})\n", literals.empty() ? "false" : literals.front());
    }
  }
  return text + "(check-sat)\n";
}

}  // namespace kempe
