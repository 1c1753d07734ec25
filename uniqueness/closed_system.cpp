// Closed two-digit systems of any size, told as a person would tell them (closures.hpp finds them). Rectangles and
// loops are the same findings under their usual names.

#include <algorithm>
#include <array>

#include "kempe/rules/engines/cases.hpp"
#include "kempe/uniqueness/closed_argument.hpp"
#include "kempe/uniqueness/closed_lemmas.hpp"
#include "kempe/uniqueness/closed_premises.hpp"
#include "kempe/uniqueness/closures.hpp"

namespace kempe {
namespace {

constexpr long kSystemEffort = 5'000'000;

template <class Cells>
int rank_of(const NearClosure<Cells>& closure) {
  return 1000 * closure.cells.size() + static_cast<int>(closure.deduction.truths.size());
}

// A person reads a direct conclusion off the escapes. The others need a walk round the system from one candidate.
enum class Reading { kDirect, kWalk };

template <class Cells>
Explanation explain_closure(const Position& position, const NearClosure<Cells>& closure, Reading reading) {
  const std::string reason = "a closed system of " + digit_list(closure.digits);
  if (reading == Reading::kWalk) return argue_by_cases(position, closure.deduction, "a chain into " + reason);
  if (closure.escape != Escape::kByLockedSet) return argue_by_system(position, closure.deduction, reason);
  Candidates extras;
  for (const Cell cell : closure.impure) {
    for (const Digit digit : position.candidates(cell) - closure.digits) extras.push_back({cell, digit});
  }
  return argue_by_escape_set(position, closure.deduction, extras, closure.locked.list(), reason);
}

template <class Cells>
void add(const Grid<Cells>& grid, StepSink& sink, NearClosure<Cells> closure, Reading reading) {
  // The two fillings of a system may have been forced by different truths, of which fewer do.
  drop_spare_premises(grid, sink, closure.deduction);
  if (closure.deduction.closed.empty()) return;
  Deduction deduction = closure.deduction;
  deduction.rank = rank_of(closure);
  deduction.explain = [own = std::move(closure), reading](const Position& position) {
    return explain_closure(position, own, reading);
  };
  sink.add(std::move(deduction));
}

// Adds what else the same truths rule out in the cells that the step names.
template <class Cells>
NearClosure<Cells> widened(const Grid<Cells>& grid, StepSink& sink, NearClosure<Cells> closure) {
  if (closure.escape != Escape::kByVictim) return closure;
  Deduction& deduction = closure.deduction;
  Cells named = closure.cells;
  for (const Truth truth : deduction.truths) {
    if (!truth.is_cell()) named |= grid.places(truth.digit, truth.index);
  }
  const DigitPair<Cells> pair(grid, closure.digits.front(), closure.digits.back());
  std::vector<Candidates> met;
  TruthSearch<Cells> search(grid, sink, deduction.truths, pair.veto(met));
  deduction.remove.clear();
  deduction.closed.clear();
  for (const Digit digit : closure.digits) {
    for (const Cell cell : named& grid.places(digit)) {
      met.clear();
      if (search.is_possible(Candidate{cell, digit})) continue;
      deduction.remove.push_back({cell, digit});
      deduction.closed.insert(deduction.closed.end(), met.begin(), met.end());
    }
  }
  return closure;
}

// The usual types, by the escapes that a system has.
enum class Type { kOneCell = 1, kOneDigit, kLockedSet, kLockedDigit, kOneDigitApart, kXWing, kHidden };
constexpr std::array kVictimTypes = {Type::kOneCell, Type::kLockedDigit, Type::kXWing, Type::kHidden};

template <class Cells>
bool has_type(const Grid<Cells>& grid, const NearClosure<Cells>& closure, Type type) {
  const Candidate victim = closure.deduction.remove.front();
  const Cells& impure = closure.impure;
  const bool two_together = impure.size() == 2 && grid.peers(impure.front()).contains(impure.back());
  if (closure.escape == Escape::kByLockedSet) return type == Type::kLockedSet;
  if (closure.escape == Escape::kBySight) {
    const bool one_extra = (grid.candidates(impure) - closure.digits) == DigitSet::of({victim.digit});
    return one_extra && type == (two_together ? Type::kOneDigit : Type::kOneDigitApart);
  }
  // The system's cells that share with this one a house in which the digit has no place outside the system.
  const auto locked_with = [&](Cell cell, Digit digit) {
    Cells partners;
    for (const House house : grid.geometry().houses_of(cell)) {
      if (grid.places(digit, house).within(closure.cells)) partners |= grid.house(house) & closure.cells;
    }
    return partners.without(cell);
  };
  const Digit other = closure.digits.without(victim.digit).front();
  const Cells rest = impure.without(victim.cell);
  const Cells neighbours = closure.cells & grid.peers(victim.cell);
  switch (type) {
    case Type::kOneCell:
      return rest.empty();
    case Type::kLockedDigit:
      return two_together && rest.size() == 1 && rest.within(locked_with(victim.cell, other));
    case Type::kXWing:
      return impure.size() == 2 && !two_together && rest.size() == 1 && locked_with(victim.cell, victim.digit).any() &&
             locked_with(rest.front(), victim.digit).any();
    case Type::kHidden:
      return rest.any() && rest.within(neighbours) && neighbours.within(locked_with(victim.cell, other));
    default:
      return false;
  }
}

// One digit of a house lies in some cells, and the other digit goes from all of them: type 4, with any number of cells.
template <class Cells>
bool clears_house(const Grid<Cells>& grid, Candidate victim, const Deduction& deduction) {
  Truths houses = deduction.truths;
  std::erase_if(houses, [](Truth truth) { return truth.is_cell(); });
  if (houses.size() != 1 || houses.front().digit == victim.digit) return false;
  Cells left = grid.places(houses.front().digit, houses.front().index) & grid.places(victim.digit);
  if (!grid.house(houses.front().index).contains(victim.cell)) return false;
  for (const auto [cell, digit] : deduction.remove) {
    if (digit == victim.digit) left.erase(cell);
  }
  return left.empty();
}

template <class Cells>
void find_closed_systems(const Grid<Cells>& grid, StepSink& sink, Reading reading) {
  for (const NearClosure<Cells>& closure : grid.template derived<NearClosures<Cells>>(sink).all) {
    if (!sink.wants(rank_of(closure))) continue;
    NearClosure<Cells> wide = widened(grid, sink, closure);
    const auto is_of_type = [&](Type type) { return has_type(grid, closure, type); };
    const bool is_direct = closure.escape != Escape::kByVictim || std::ranges::any_of(kVictimTypes, is_of_type) ||
                           clears_house(grid, closure.deduction.remove.front(), wide.deduction);
    if (is_direct == (reading == Reading::kDirect)) add(grid, sink, std::move(wide), reading);
  }
}

// A type with one victim for each of two cells, or for each of two digits, makes one step of them.
template <class Cells>
bool absorb(NearClosure<Cells>& known, const NearClosure<Cells>& more, Type type) {
  Deduction& into = known.deduction;
  const Deduction& from = more.deduction;
  if (known.escape != Escape::kByVictim || type == Type::kHidden || known.cells != more.cells ||
      known.digits != more.digits || (type != Type::kOneCell && into.remove[0].digit != from.remove[0].digit)) {
    return false;
  }
  into.remove.insert(into.remove.end(), from.remove.begin(), from.remove.end());
  into.truths.insert(into.truths.end(), from.truths.begin(), from.truths.end());
  into.closed.insert(into.closed.end(), from.closed.begin(), from.closed.end());
  return true;
}

template <class Cells>
void find_named(const Grid<Cells>& grid, StepSink& sink, SystemFrame frame, const std::vector<Type>& types) {
  for (const Type type : types) {
    std::vector<NearClosure<Cells>> matches;
    for (const NearClosure<Cells>& closure : grid.template derived<NearClosures<Cells>>(sink).all) {
      if (frame_of(grid, closure.cells) != frame || !has_type(grid, closure, type)) continue;
      if (std::ranges::none_of(matches, [&](NearClosure<Cells>& known) { return absorb(known, closure, type); })) {
        matches.push_back(closure);
      }
    }
    for (NearClosure<Cells>& match : matches) add(grid, sink, std::move(match), Reading::kDirect);
  }
}

Rule named(std::string name, std::string summary, int cost, const std::string& code, SystemFrame frame,
           const std::vector<Type>& types) {
  return {.name = std::move(name),
          .summary = std::move(summary),
          .cost = cost,
          .groups = {"uniqueness"},
          .hodoku = {code},
          .assumes_unique = true,
          .effort = kSystemEffort,
          .find = Finder([=](const auto& grid, StepSink& sink) { find_named(grid, sink, frame, types); }),
          .level = Level::kPatterns,
          .offer = two_digit_lemmas(frame),
          .suits = houses_every_cell};
}

}  // namespace

Rules closed_system_rules() {
  using enum Type;
  using enum SystemFrame;
  return {
      named("unique-rectangle-1", "a rectangle with extra candidates in one corner", 300, "0600", kRectangle,
            {kOneCell}),
      named("unique-rectangle-2", "a rectangle with one extra digit along a side", 301, "0601", kRectangle,
            {kOneDigit}),
      named("unique-rectangle-3", "a rectangle whose extra digits complete a naked set", 305, "0602", kRectangle,
            {kLockedSet}),
      named("unique-rectangle-4", "a rectangle with one digit locked in its two impure corners", 302, "0603",
            kRectangle, {kLockedDigit}),
      named("unique-rectangle-5", "a rectangle with one extra digit in opposite or three corners", 303, "0604",
            kRectangle, {kOneDigitApart}),
      named("unique-rectangle-6", "a rectangle in which one digit forms an X-wing", 304, "0605", kRectangle, {kXWing}),
      named("hidden-rectangle", "a rectangle with one digit locked in both sides at a corner", 306, "0606", kRectangle,
            {kHidden}),
      named("avoidable-rectangle-1", "a rectangle with placed digits and one impure corner", 307, "0607", kAvoidable,
            {kOneCell}),
      named("avoidable-rectangle-2", "a rectangle with placed digits and one extra digit", 308, "0608", kAvoidable,
            {kOneDigit, kOneDigitApart}),
      {.name = "closed-system",
       .summary = "two digits in any number of cells that could be swapped unless an escape holds",
       .cost = 320,
       .groups = {"uniqueness"},
       .assumes_unique = true,
       .effort = kSystemEffort,
       .find = Finder([](const auto& grid, StepSink& sink) { find_closed_systems(grid, sink, Reading::kDirect); }),
       .level = Level::kPatterns,
       .offer = two_digit_lemmas(),
       .suits = houses_every_cell},
      {.name = "closed-chain",
       .summary = "a candidate that forces, house by house, a closed system of two digits",
       .cost = 560,
       .groups = {"uniqueness"},
       .assumes_unique = true,
       .effort = kSystemEffort,
       .find = Finder([](const auto& grid, StepSink& sink) { find_closed_systems(grid, sink, Reading::kWalk); }),
       .level = Level::kTwoSat,
       .suits = houses_every_cell},
      named("unique-loop", "six or more cells with the escapes of rectangle types 1 to 5", 321, "0620", kLoop,
            {kOneCell, kOneDigit, kOneDigitApart, kLockedDigit, kLockedSet}),
  };
}

}  // namespace kempe
