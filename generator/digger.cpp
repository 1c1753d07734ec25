// On a small grid, every choice here rests on the number of solutions alone, never on which one a search meets first.
// So a seed gives the same puzzles whatever engine does the counting.

#include "kempe/generator/digger.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "kempe/search/count.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe {
namespace {

std::vector<int> shuffled(std::size_t count, Random& random) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  random.shuffle(numbers);
  return numbers;
}

Digit random_digit(DigitSet digits, Random& random) { return digits.list()[random.below(digits.size())]; }

void copy_orbit(const Orbit& orbit, const Filling& from, Filling& to) {
  for (const Cell cell : orbit) to[cell] = from[cell];
}

void blank_orbit(const Orbit& orbit, Filling& givens) {
  for (const Cell cell : orbit) givens[cell] = kBlank;
}

// The dead ends that one question may cost. Up to a plain 16x16 that is nearly always enough. Beyond, no bound is, and
// more effort buys few blanks.
long dead_ends_for(const Geometry& geometry) {
  if (geometry.size() > 16) return 100;
  return geometry.is_plain() ? 100'000 : 1'000;
}

// Unless a linear or a table tells the digits apart, any solution can be renamed to have these in its first house.
Position with_first_house(const GeometryPtr& geometry, const std::vector<Digit>& names) {
  Filling givens(geometry->cell_count(), kBlank);
  if (geometry->house_count() > 0 && !geometry->has_relations()) {
    for (Digit digit = 0; digit < geometry->size(); ++digit) givens[geometry->cells(0)[digit]] = names[digit];
  }
  return {geometry, givens};
}

}  // namespace

Digger::Digger(GeometryPtr geometry, GivenSymmetry symmetry, Effort effort, const Deadline& deadline)
    : geometry_(std::move(geometry)), orbits_(orbits_of(symmetry, geometry_->outline())), effort_(effort) {
  // A house in order spares a refutation all the other names.
  const Position first = with_first_house(geometry_, geometry_->digits().list());
  SolutionCount found = count_solutions(first, 1, Engine::kAutomatic, deadline);
  if (found.count == 0) {
    throw InputError(
        geometry_->is_plain()
            ? "the houses of this geometry cannot be filled, so it has no puzzle"
            : "there is no puzzle: " +
                  explain_no_solution(Position(geometry_, Filling(geometry_->cell_count(), kBlank)), deadline));
  }
  any_solution_ = std::move(found.examples.front());
}

std::optional<long> Digger::count(const Position& position, long limit, const Deadline& deadline) const {
  if (is_small() || effort_ == Effort::kUnbounded) {
    return count_solutions(position, limit, Engine::kAutomatic, deadline).count;
  }
  deadline.throw_if_passed();
  const auto found = try_count_by_search(position, limit, dead_ends_for(*geometry_), deadline);
  return found ? std::optional(found->count) : std::nullopt;
}

// A second solution differs in a cell that was given, so it is enough to forbid each of those digits in turn.
std::optional<bool> Digger::stays_unique(Position& rest, const Orbit& gone, const Filling& solution,
                                         const Deadline& deadline) const {
  for (const Cell cell : gone) {
    if (rest.candidates(cell).size() > 1) {
      Position other = rest;
      other.remove({cell, solution[cell]});
      const std::optional<long> others = count(other, 1, deadline);
      if (others != 0) return others ? std::optional(false) : std::nullopt;
    }
    rest.place({cell, solution[cell]});
  }
  return true;
}

Filling Digger::random_solution(Position position, Random& random, const Deadline& deadline) const {
  for (const Cell cell : shuffled(geometry_->cell_count(), random)) {
    while (!position.is_filled(cell)) {
      const Candidate choice = {cell, random_digit(position.candidates(cell), random)};
      Position next = position;
      next.place(choice);
      SolutionCount found = count_solutions(next, 2, Engine::kAutomatic, deadline);
      if (found.count == 1) return std::move(found.examples.front());
      if (found.count == 0) {
        position.remove(choice);
      } else {
        position = std::move(next);
      }
    }
  }
  return position.filling();
}

// Filling cell by cell would pass through the half-full grids, which are the hard ones. A sparse grid is easy.
Filling Digger::scattered_solution(Random& random, const Deadline& deadline) const {
  constexpr long kMostDeadEnds = 20'000;
  Filling solution = any_solution_;
  for (int seeds = geometry_->cell_count() / 6; seeds > 0; seeds /= 2) {
    Position position(geometry_, Filling(geometry_->cell_count(), kBlank));
    const std::vector<Cell> cells = shuffled(geometry_->cell_count(), random);
    for (int index = 0; index < seeds; ++index) {
      const DigitSet digits = position.candidates(cells[index]);
      if (digits.any()) position.place({cells[index], random_digit(digits, random)});
    }
    if (auto found = try_count_by_search(position, 1, kMostDeadEnds, deadline); found && found->count > 0) {
      solution = std::move(found->examples.front());
      break;
    }
  }
  if (geometry_->has_relations()) return solution;
  const std::vector<Digit> names = shuffled(geometry_->size(), random);
  for (Digit& digit : solution) digit = names[digit];
  return solution;
}

DugPuzzle Digger::full_grid(Random& random, const Deadline& deadline) const {
  if (!is_small()) {
    const Filling solution = scattered_solution(random, deadline);
    return {solution, solution};
  }
  // Filling one house first loses nothing, and spares the searches that follow the renamings of each dead end.
  const Position first = with_first_house(geometry_, shuffled(geometry_->size(), random));
  const Filling solution = random_solution(first, random, deadline);
  return {solution, solution};
}

// A given that is needed stays needed as others go, so one pass is enough.
void Digger::dig(DugPuzzle& draft, Random& random, const Deadline& deadline, const Allows& allows) const {
  draft.is_tight = true;
  for (const int index : shuffled(orbits_.size(), random)) {
    const Orbit& orbit = orbits_[index];
    if (draft.givens[orbit.front()] == kBlank) continue;
    blank_orbit(orbit, draft.givens);
    Position rest(geometry_, draft.givens);
    const std::optional<bool> is_unique = stays_unique(rest, orbit, draft.solution, deadline);
    if (is_unique == true && (!allows || allows(Position(geometry_, draft.givens), orbit))) continue;
    copy_orbit(orbit, draft.solution, draft.givens);
    draft.is_tight &= is_unique == false;
  }
}

// Drops an orbit, moves to any solution that this opens, and adds givens where that solution is in doubt.
DugPuzzle Digger::neighbour(DugPuzzle draft, Random& random, const Deadline& deadline) const {
  std::vector<int> order = shuffled(orbits_.size(), random);
  const auto is_given = [&](int index) { return draft.givens[orbits_[index].front()] != kBlank; };
  const auto dropped = std::ranges::find_if(order, is_given);
  if (dropped == order.end()) return draft;  // the constraints alone have one solution
  std::iter_swap(dropped, order.end() - 1);
  blank_orbit(orbits_[order.back()], draft.givens);
  if (is_small()) draft.solution = random_solution(Position(geometry_, draft.givens), random, deadline);
  for (const int index : order) {
    if (is_given(index)) continue;
    Position rest(geometry_, draft.givens);
    if (stays_unique(rest, orbits_[index], draft.solution, deadline) == true) continue;
    copy_orbit(orbits_[index], draft.solution, draft.givens);
    if (count(Position(geometry_, draft.givens), 2, deadline) == 1) break;
  }
  dig(draft, random, deadline);
  return draft;
}

int Digger::spare_givens(const DugPuzzle& draft, const Deadline& deadline) const {
  if (draft.is_tight && std::ssize(orbits_) == geometry_->cell_count()) return 0;
  int spare = 0;
  Filling givens = draft.givens;
  for (Cell cell = 0; cell < geometry_->cell_count(); ++cell) {
    if (givens[cell] == kBlank) continue;
    givens[cell] = kBlank;
    Position rest(geometry_, givens);
    if (stays_unique(rest, {cell}, draft.solution, deadline) != false) ++spare;
    givens[cell] = draft.givens[cell];
  }
  return spare;
}

}  // namespace kempe
