#include "kempe/solver/engine.hpp"

#include <fmt/core.h>

#include "kempe/core/words.hpp"
#include "kempe/encodings/z3_count.hpp"
#include "kempe/search/count.hpp"
#include "kempe/search/nine.hpp"
#include "kempe/search/obstacle.hpp"

namespace kempe {

SolutionCount count_solutions(const Position& position, long limit, Engine engine, const Deadline& deadline) {
  constexpr long kFirstPatience = 5'000;  // more than the hardest 9x9 puzzles need
  constexpr long kLastPatience = 200'000;
  deadline.throw_if_passed();
  if (engine != Engine::kZ3 && is_classic_nine(position.geometry())) {
    if (auto found = try_count_nine(position, limit, kFirstPatience, deadline)) return std::move(*found);
  }
  if (engine != Engine::kZ3) {
    if (auto found = try_count_by_search(position, limit, kFirstPatience, deadline)) return *found;
  }
  // Both engines need exponential time for many cells with too few digits, which a matching sees at once.
  if ((engine != Engine::kZ3 || !position.geometry().is_narrow()) && find_obstacle(position)) return {};
  if (engine == Engine::kNative) return count_by_search(position, limit, deadline);
  if (engine == Engine::kAutomatic) {
    if (auto found = try_count_by_search(position, limit, kLastPatience, deadline)) return *found;
  }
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
  if (const std::optional<std::string> obstacle = find_obstacle(position)) return *obstacle;
  const Conflict conflict = find_conflict(position, deadline);
  const Geometry& geometry = position.geometry();
  std::vector<std::string> faults;
  if (!conflict.placed.empty()) faults.push_back("placing " + candidate_list(geometry, conflict.placed));
  if (!conflict.deleted.empty()) faults.push_back("deleting " + candidate_list(geometry, conflict.deleted));
  if (!faults.empty()) return "the givens allow one, but not after " + join_words(faults);
  if (conflict.givens.empty()) return "the houses of this geometry cannot be filled, even without givens";
  return fmt::format("the givens {} cannot all hold, and each is needed for that conflict",
                     candidate_list(geometry, conflict.givens));
}

}  // namespace kempe
