#include "kempe/search/culprits.hpp"

#include <utility>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/search/relation_count.hpp"

namespace kempe {

Culprits find_culprits(const Position& puzzle, const Deadline& deadline) {
  constexpr long kMostDeadEnds = 2'000;
  Filling givens = puzzle.givens();
  std::vector<ConstraintDefinition> definitions = puzzle.geometry().definitions();
  const GeometryPtr frame = GeometrySpec(puzzle.geometry().frame_name()).build(puzzle.geometry().size());
  const auto has_no_solution = [&] {
    deadline.throw_if_passed();
    Constraints groups;
    for (const ConstraintDefinition& definition : definitions) {
      for (const std::vector<Cell>& cells : definition.differ) groups.push_back({"differ", cells});
    }
    const std::optional<SolutionCount> found =
        try_count_with_relations(Position(frame->with(groups), givens), definitions, 1, kMostDeadEnds, deadline);
    return found && found->count == 0;
  };
  // Constraints go first, so that one is blamed only if the givens are not at fault without it.
  Culprits culprits;
  for (int place = 0; place < std::ssize(definitions); ++place) {
    ConstraintDefinition own = std::exchange(definitions[place], {});
    if (has_no_solution()) continue;
    definitions[place] = std::move(own);
    culprits.constraints.push_back(place);
  }
  for (Cell cell = 0; cell < std::ssize(givens); ++cell) {
    const Digit digit = std::exchange(givens[cell], kBlank);
    if (digit == kBlank || has_no_solution()) continue;
    givens[cell] = digit;
    culprits.givens.push_back({cell, digit});
  }
  return culprits;
}

}  // namespace kempe
