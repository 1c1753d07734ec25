#include "kempe/solver/engine.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/words.hpp"
#include "kempe/encodings/check/z3_count.hpp"
#include "kempe/encodings/contradiction.hpp"
#include "kempe/search/count.hpp"
#include "kempe/search/culprits.hpp"
#include "kempe/search/nine.hpp"
#include "kempe/search/obstacle.hpp"

namespace kempe {
namespace {

// A few seconds.
constexpr long kLastNineDeadEnds = 20'000'000;

// The dead ends in a row after which Z3 takes over. On a large grid they cost about as much as setting Z3 up, and from
// there on its learning mostly wins. But it is slow to list many solutions, so each one asked for buys search more
// time.
long dead_ends_before_z3(const Geometry& geometry, long limit) {
  constexpr long kMost = 200'000;
  constexpr long kForSettingUp = 2'000;
  constexpr long kForEachSolution = 100;
  // Z3 is far slower than search on sums, but its learning can still end a search that is lost.
  constexpr long kUnderRelations = 2'000'000;
  if (geometry.has_relations()) return geometry.is_narrow() ? kUnderRelations : kMost;
  if (geometry.is_narrow()) return kMost;
  return kForSettingUp + kForEachSolution * std::min(limit, (kMost - kForSettingUp) / kForEachSolution);
}

// All the progress that differs from the solution, if the puzzle has just one.
std::optional<Contradiction> wrong_progress(const Position& position, const Deadline& deadline) {
  const Position start = position.start();
  if (start == position) return std::nullopt;
  const SolutionCount solutions = count_solutions(start, 2, Engine::kAutomatic, deadline);
  if (solutions.count != 1) return std::nullopt;
  const Filling& solution = solutions.examples.front();
  Contradiction wrong;
  for (Cell cell = 0; cell < position.geometry().cell_count(); ++cell) {
    const Digit digit = position.filling()[cell];
    if (digit != kBlank && digit != solution[cell]) wrong.placed.push_back({cell, digit});
  }
  wrong.deleted = position.deleted();
  std::erase_if(wrong.deleted, [&](Candidate gone) { return gone.digit != solution[gone.cell]; });
  return wrong;
}

std::string contradiction_words(const Geometry& geometry, const Contradiction& found) {
  std::vector<std::string> faults;
  if (!found.placed.empty()) faults.push_back("placing " + candidate_list(geometry, found.placed));
  if (!found.deleted.empty()) faults.push_back("deleting " + candidate_list(geometry, found.deleted));
  if (!faults.empty()) return "the givens allow one, but not after " + join_words(faults);
  if (found.givens.empty() && geometry.is_graph())
    return fmt::format("this graph has no colouring with {} colours, even without givens", geometry.size());
  if (found.givens.empty() && !geometry.is_plain()) return "this geometry cannot be filled, even without givens";
  if (found.givens.empty()) return "the houses of this geometry cannot be filled, even without givens";
  return fmt::format("the givens {} cannot all hold, and each is needed for that conflict",
                     candidate_list(geometry, found.givens));
}

// Z3 can take hours to find the core of a killer with one wrong total, so search does that where it can.
std::string cause_words(const Position& position, const Deadline& deadline) {
  const Geometry& geometry = position.geometry();
  const Position puzzle(position.shared_geometry(), position.givens());
  if (!geometry.has_relations() || count_solutions(puzzle, 1, Engine::kAutomatic, deadline).count > 0) {
    return contradiction_words(geometry, find_contradiction(position, deadline));
  }
  const Culprits culprits = find_culprits(puzzle, deadline);
  const std::string givens =
      fmt::format("the given{} {}", culprits.givens.size() == 1 ? "" : "s", candidate_list(geometry, culprits.givens));
  if (culprits.constraints.empty()) {
    return culprits.givens.empty() ? contradiction_words(geometry, {}) : givens + " cannot all hold";
  }
  return fmt::format("{} cannot {}be met{}", constraint_list(geometry, culprits.constraints),
                     culprits.constraints.size() == 1 ? "" : "all ", culprits.givens.empty() ? "" : " with " + givens);
}

}  // namespace

SolutionCount count_solutions(const Position& position, long limit, Engine engine, const Deadline& deadline) {
  deadline.throw_if_passed();
  if (engine != Engine::kZ3 && is_classic_nine(position.geometry())) {
    if (auto found = try_count_nine(position, limit, kMostNineDeadEnds, deadline)) return std::move(*found);
  }
  const long most_dead_ends = dead_ends_before_z3(position.geometry(), limit);
  const long first_dead_ends =
      position.geometry().has_relations() ? most_dead_ends / 40 : std::min(most_dead_ends, kMostNineDeadEnds);
  if (engine != Engine::kZ3) {
    if (auto found = try_count_by_search(position, limit, first_dead_ends, deadline)) return *found;
  }
  // Both engines need exponential time for many cells with too few digits, which a matching sees at once.
  if ((engine != Engine::kZ3 || !position.geometry().is_narrow()) && find_obstacle(position)) return {};
  if (engine != Engine::kZ3 && most_dead_ends > first_dead_ends) {
    if (auto found = try_count_by_search(position, limit, most_dead_ends, deadline)) return *found;
  }
  // The hardest pencil-mark puzzles leave nothing to learn, and only the speed of the lanes helps.
  if (engine != Engine::kZ3 && is_classic_nine(position.geometry())) {
    if (auto found = try_count_nine(position, limit, kLastNineDeadEnds, deadline)) return std::move(*found);
  }
  if (engine == Engine::kNative) return count_by_search(position, limit, deadline);
  return count_with_z3(position, limit, deadline);
}

Position split_puzzle(Position position, const Deadline& deadline) {
  if (position.has_marks()) return position;
  const Position givens = position.start();
  if (givens != position && count_solutions(givens, 2, Engine::kAutomatic, deadline).count != 1) {
    position.adopt_progress_as_marks();
  }
  return position;
}

std::string explain_no_solution(const Position& position, const Deadline& deadline) {
  const std::optional<std::string> obstacle = find_obstacle(position);
  if (const std::optional<Contradiction> wrong = wrong_progress(position, deadline)) {
    return (obstacle ? *obstacle + "; " : "") + contradiction_words(position.geometry(), *wrong);
  }
  return obstacle ? *obstacle : cause_words(position, deadline);
}

}  // namespace kempe
