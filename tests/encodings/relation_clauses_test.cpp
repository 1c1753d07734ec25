#include "kempe/encodings/relation_clauses.hpp"

#include <algorithm>
#include <sstream>

#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/core/words.hpp"
#include "kempe/encodings/position_export.hpp"
#include "kempe/encodings/prove/sat_solver.hpp"
#include "support/files.hpp"
#include "support/variants.hpp"

namespace kempe::test {
namespace {

// One for each model, over all its variables, so that a gate which the candidates leave free would show.
std::vector<Filling> dimacs_models(const Geometry& geometry, const std::string& text) {
  SatSolver solver;
  Candidates named;
  int variables = 0;
  for (const std::string& line : lines_of(text)) {
    if (line.starts_with("c var")) named.push_back(parse_candidate(geometry, line.substr(line.rfind(' ') + 1)));
    if (line.starts_with("p cnf")) variables = std::stoi(line.substr(6));
    if (line.starts_with('c') || line.starts_with('p')) continue;
    std::istringstream numbers(line);
    Bits clause;
    for (int literal = 0; numbers >> literal && literal != 0;) clause.push_back(literal);
    solver.add({&clause, 1}, {});
  }
  std::vector<Filling> models;
  while (models.size() < 100 && solver.solve({}).value()) {
    Filling& filling = models.emplace_back(geometry.cell_count());
    for (int i = 0; i < std::ssize(named); ++i) {
      if (solver.holds(i + 1)) filling[named[i].cell] = named[i].digit;
    }
    const Bits another = bits_for(variables, [&](int i) { return solver.holds(i + 1) ? -i - 1 : i + 1; });
    solver.add({&another, 1}, {});
  }
  std::ranges::sort(models);
  return models;
}

TEST(RelationClauses, GiveDimacsOneModelForEachSolutionOfEveryKind) {
  for (const std::string_view kind : variant_kinds()) {
    const Position position = variant_puzzle(kind, 2, 8);
    std::vector<Filling> solutions = variant_solutions(position);
    std::ranges::sort(solutions);
    EXPECT_EQ(dimacs_models(position.geometry(), to_dimacs(position)), solutions) << kind;
  }
}

TEST(RelationClauses, RefuseByNameASumWithTooManyPartialSums) {
  const Constraint wide{"linear", {0, 1, 2, 3, 4, 5, 6}, {{"min", 100}}, {1, 9, 81, 729, 6561, 9973, 9999}};
  const GeometryPtr geometry = GeometrySpec().build(9)->with({wide});
  const Position position(geometry, Filling(geometry->cell_count(), kBlank));
  EXPECT_THAT([&] { to_dimacs(position); }, testing::ThrowsMessage<InputError>(testing::HasSubstr("partial sums")));
  EXPECT_THAT(to_smtlib(position), testing::HasSubstr("(* 9973 r1c6)"));
}

}  // namespace
}  // namespace kempe::test
