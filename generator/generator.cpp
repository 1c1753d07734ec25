// A round first draws fresh minimal puzzles, which meets a common order without further bias. For a rare order it then
// climbs from the nearest of them, through neighbours that are no further from the order. Each round starts afresh, so
// the puzzles of a run are not variations of each other. A climb on which the needed rule never got a turn had nothing
// to steer by, and then the round plants the rule's pattern.

#include "kempe/generator/generator.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "kempe/difficulty/fill_singles.hpp"
#include "kempe/generator/cages.hpp"
#include "kempe/generator/planter.hpp"

namespace kempe {
namespace {

constexpr int kNoDistance = std::numeric_limits<int>::max();
constexpr int kFreshDraws = 30;
constexpr int kStepsWithoutGain = 300;
// The first plantings for a puzzle turn down one that keeps givens for the sake of its pattern. Later ones take it if
// they find no other.
constexpr std::uint64_t kPlantingsForTight = 8;
// A climb with a text rule can cost as much as several plantings.
constexpr std::uint64_t kPlantingsForText = 4;
// A rule that is slow to match is planted first. In case it cannot be, each round then climbs this much longer.
constexpr std::uint64_t kSlowStepsPerRound = 4;

Digger::Effort effort_of(const Order& order) {
  return order.minimal ? Digger::Effort::kUnbounded : Digger::Effort::kBounded;
}

const Order& checked(const Order& order, const Geometry& geometry) {
  refuse_if_impossible(order, geometry);
  return order;
}

bool singles_refill(Position puzzle, const Orbit& orbit) {
  fill_singles(puzzle);
  return std::ranges::all_of(orbit, [&](Cell cell) { return puzzle.is_filled(cell); });
}

}  // namespace

struct Generator::Round {
  std::uint64_t number;
  Random random;
  const Deadline& deadline;
  const std::function<bool()>& is_wanted;
  DugPuzzle best;  // the nearest to the order so far
  int best_distance = kNoDistance;
  int steps_without_gain = kStepsWithoutGain;  // end a climb
  bool all_too_hard = true;
  bool all_lack_pattern = true;

  bool is_called_off() const { return is_wanted && !is_wanted(); }
};

Generator::Generator(const GeometryPtr& geometry, const Order& order, const Deadline& deadline)
    : order_(checked(order, *geometry)), judge_(order), digger_(geometry, order.symmetry, effort_of(order), deadline) {}

Generated Generator::generate(std::uint64_t seed, std::uint64_t index, const Deadline& deadline) {
  for (std::uint64_t round = 0;; ++round) {
    if (std::optional<Generated> found = attempt(seed, index, round, deadline)) return std::move(*found);
  }
}

std::optional<Generated> Generator::attempt(std::uint64_t seed, std::uint64_t index, std::uint64_t round,
                                            const Deadline& deadline, const std::function<bool()>& is_wanted) {
  Round own{round, Random(Random(seed, index).next() ^ order_.salt, round), deadline, is_wanted};
  if (order_.largest_cage) return make_killer(own);
  if (order_.map) {
    digger_ = Digger(colourable_map(*order_.map, digger_.geometry()->size(), own.random, deadline), order_.symmetry,
                     effort_of(order_), deadline);
  }
  const bool digs_to_order = !digger_.is_small() && order_.limits_difficulty() && !order_.minimal;
  std::optional<DugPuzzle> draft = digs_to_order ? dig_to_order(own.random, deadline) : search(own);
  if (!draft) return std::nullopt;
  return Generated{Position(digger_.geometry(), draft->givens), std::move(draft->solution), draft->is_tight};
}

// Counts it if not.
bool Generator::meets_order(const Miss& miss) {
  if (miss.distance > 0) ++(miss.is_too_hard ? misses_.too_hard : misses_.too_easy);
  return miss.distance == 0;
}

Miss Generator::measure(const DugPuzzle& draft, const Deadline& deadline) {
  Miss miss = judge_.judge(Position(digger_.geometry(), draft.givens), deadline);
  const int spare = order_.minimal ? digger_.spare_givens(draft, deadline) : 0;
  if (meets_order(miss) && spare > 0) ++misses_.not_minimal;
  miss.distance += spare;
  return miss;
}

std::optional<DugPuzzle> Generator::search(Round& round) {
  const auto planter = [&]() -> Planter& {
    if (!planter_) planter_ = std::make_shared<Planter>(order_, digger_, round.deadline);
    return *planter_;
  };
  const bool may_plant = order_.stalls && order_.finishes && digger_.is_small() && digger_.geometry()->is_plain();
  const bool plants_first =
      may_plant && !order_.texts.empty() && planter().is_slow_to_match() && planter().can_plant(round.deadline);
  if (plants_first) {
    round.steps_without_gain =
        static_cast<int>(std::min<std::uint64_t>(kStepsWithoutGain, kSlowStepsPerRound * (round.number + 1)));
    if (plant(round)) return std::move(round.best);
    round.best_distance = kNoDistance;
  }
  if (climb(round, kFreshDraws)) return std::move(round.best);
  if (round.is_called_off()) return std::nullopt;
  // An order that is easier than singles can be out of the reach of minimal puzzles.
  if (round.all_too_hard && !judge_.admits_singles() && !order_.minimal) {
    if (std::optional<DugPuzzle> draft = dig_to_order(round.random, round.deadline)) return draft;
  }
  const bool is_planted =
      may_plant && !plants_first && round.all_lack_pattern && planter().can_plant(round.deadline) && plant(round);
  return is_planted ? std::optional(std::move(round.best)) : std::nullopt;
}

// Returns whether the best puzzle of the round now meets the order.
bool Generator::climb(Round& round, int fresh_draws) {
  for (int step = 0, last_gain = 0; step < last_gain + round.steps_without_gain; ++step) {
    if (round.is_called_off()) return false;
    DugPuzzle draft = step < fresh_draws ? digger_.full_grid(round.random, round.deadline)
                                         : digger_.neighbour(round.best, round.random, round.deadline);
    if (step < fresh_draws) digger_.dig(draft, round.random, round.deadline);
    if (draft.givens == round.best.givens) continue;
    const Miss miss = measure(draft, round.deadline);
    round.all_too_hard &= miss.is_too_hard;
    round.all_lack_pattern &= miss.lacks_pattern;
    if (miss.distance > round.best_distance) continue;
    if (miss.distance < round.best_distance) last_gain = step;
    round.best = std::move(draft);
    round.best_distance = miss.distance;
    if (miss.distance == 0) return true;
  }
  return false;
}

// Returns the same. The planter knows nothing of ratings and the like, so those are left to a climb from its best
// puzzle.
bool Generator::plant(Round& round) {
  const std::uint64_t plantings = order_.texts.empty() ? 1 : kPlantingsForText;
  for (std::uint64_t planting = round.number * plantings; planting < (round.number + 1) * plantings; ++planting) {
    const bool must_be_tight = order_.minimal || planting < kPlantingsForTight;
    round.best_distance = kNoDistance;
    planter_->plant(round.random, round.deadline, round.is_wanted, [&](DugPuzzle draft) {
      if (!draft.is_tight && (must_be_tight || round.best_distance == 0)) {
        ++misses_.not_minimal;
        return true;
      }
      const Miss miss = measure(draft, round.deadline);
      if (miss.lacks_pattern || miss.distance > round.best_distance) return true;
      round.best = std::move(draft);
      round.best_distance = miss.distance;
      return miss.distance > 0 || !round.best.is_tight;
    });
    if (round.is_called_off()) return false;
    if (round.best_distance == 0 || (round.best_distance != kNoDistance && climb(round, 0))) return true;
  }
  return false;
}

// Keeps each given without which the puzzle would be too hard. Rating is slow on a large grid, so once a puzzle beyond
// singles meets the order, only the givens that singles bring back still go.
std::optional<DugPuzzle> Generator::dig_to_order(Random& random, const Deadline& deadline) {
  DugPuzzle draft = digger_.full_grid(random, deadline);
  bool is_met = false;
  digger_.dig(draft, random, deadline, [&](const Position& puzzle, const Orbit& gone) {
    if (judge_.admits_singles() && singles_refill(puzzle, gone)) return true;
    if (is_met) return false;
    const Miss miss = judge_.judge(puzzle, deadline);
    is_met = judge_.admits_singles() && miss.distance == 0;
    return !miss.is_too_hard;
  });
  if (measure(draft, deadline).distance > 0) return std::nullopt;
  return draft;
}

// Joins cages until their mean size is half way to the largest, and on from there while the puzzle is too easy. No join
// may make it too hard.
std::optional<Generated> Generator::make_killer(Round& round) {
  const GeometryPtr& geometry = digger_.geometry();
  const int largest = std::min(order_.largest_cage.value_or(1), geometry->size());
  const Filling solution = digger_.full_grid(round.random, round.deadline).solution;
  CageJoiner joiner(geometry, solution, largest);
  const auto judged = [&] { return judge_.judge(joiner.puzzle(), round.deadline); };
  if (!order_.cost && judged().is_too_hard) {
    throw InputError("no killer meets this order: its rules cannot even fill cages of one cell, as `fillings` does");
  }
  Miss miss;
  const auto allows = [&](const Position& killer) {
    if (round.is_called_off()) return false;
    const Miss next = judge_.judge(killer, round.deadline);
    if (!next.is_too_hard) miss = next;
    return !next.is_too_hard;
  };
  joiner.join_lone_cells(round.random, round.deadline, allows);
  miss = judged();
  while (miss.distance > 0 || joiner.cage_count() * (largest + 1) > 2 * geometry->cell_count()) {
    if (!joiner.join(round.random, round.deadline, allows)) break;
  }
  if (round.is_called_off() || !meets_order(miss)) return std::nullopt;
  return Generated{joiner.puzzle(), solution, true};
}

}  // namespace kempe
