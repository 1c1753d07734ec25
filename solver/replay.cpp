#include "kempe/solver/replay.hpp"

#include <algorithm>
#include <utility>

#include "kempe/search/count.hpp"
#include "kempe/search/obstacle.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe {
namespace {

// False too if a short search cannot tell.
bool is_contradictory(const Position& position, const Deadline& deadline) {
  const long most_dead_ends = position.geometry().is_narrow() ? 200'000 : 2'000;
  try {
    const std::optional<SolutionCount> solutions = try_count_by_search(position, 1, most_dead_ends, deadline);
    return solutions ? solutions->count == 0 : find_obstacle(position).has_value();
  } catch (const TimedOut&) {
    return false;
  }
}

std::string cause_in(const Position& position, const Deadline& deadline) {
  try {
    return explain_no_solution(position, deadline);
  } catch (const TimedOut&) {
    return kNoTimeForCause;
  }
}

// A placement would bring back a candidate that is gone, and with it perhaps a solution.
bool keeps_solutions(const Position& position, const CheckedStep& checked) {
  return (checked.check.verdict == Verdict::kProved || checked.check.verdict == Verdict::kSearched) &&
         std::ranges::all_of(checked.step.place, [&](Candidate placed) { return position.has(placed); });
}

}  // namespace

Replay replay(Checker& checker, const Position& position, std::vector<CheckedStep> steps, bool applied,
              const Deadline& deadline) {
  Replay result{std::move(steps), position, position};
  try {
    result.end = split_puzzle(position, deadline);
  } catch (const TimedOut& timeout) {
    for (CheckedStep& step : result.steps) step.check = {Verdict::kUnknown, timeout.what()};
    return result;
  }
  // Only a step that is not proved can take the last solution away.
  const Position start = result.end;
  std::vector<std::pair<std::size_t, Position>> doubtful;
  bool is_equivalent = true;
  for (std::size_t done = 1; done <= result.steps.size(); ++done) {
    CheckedStep& checked = result.steps[done - 1];
    checked.check = checker.check(result.end, checked.step, deadline);
    if (!applied) continue;
    const bool keeps = keeps_solutions(result.end, checked);
    if (!keeps && std::exchange(is_equivalent, false)) result.equivalent = result.end;
    result.end.apply(checked.step);
    if (!keeps && done < result.steps.size() && !deadline.passed()) doubtful.emplace_back(done, result.end);
  }
  if (is_equivalent) result.equivalent = result.end;
  // The steps have made the question much smaller, but the cause is to be told of the start.
  if (is_contradictory(result.equivalent, deadline)) result.contradictory = {0, cause_in(start, deadline)};
  for (const auto& [after, each] : doubtful) {
    if (!result.contradictory && is_contradictory(each, deadline))
      result.contradictory = {after, cause_in(each, deadline)};
  }
  return result;
}

}  // namespace kempe
