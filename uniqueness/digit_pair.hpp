#pragma once

// Two digits seen together. Join the two cells that hold them in each house: a connected part that holds no given can
// swap its digits, so a puzzle with one solution has none. Such a part is a closed system, if its swap keeps the
// constraints too.

#include <array>
#include <optional>
#include <vector>

#include "kempe/rules/engines/kept_swaps.hpp"
#include "kempe/rules/engines/truth_search.hpp"
#include "kempe/rules/rule.hpp"

namespace kempe {

template <class Cells>
class DigitPair {
 public:
  // A filling of a closed system, and the truths that force it.
  struct Closure {
    Cells cells;
    Candidates filling;
    Truths truths;
  };

  // What is supposed before a system is followed.
  struct Supposition {
    std::array<Cells, 2> live;  // the cells that may hold each digit
    Cells pure;                 // the cells that must hold one of the two
  };

  DigitPair(const Grid<Cells>& grid, Digit one, Digit other) : grid_(grid), digits_{one, other} {
    for (const int side : {0, 1}) now_.live[side] = grid.places(digits_[side]) | grid.filled(digits_[side]);
    free_ = now_.pure = now_.live[0] | now_.live[1];
    for (const Digit digit : grid.geometry().digits() - digits()) now_.pure -= grid.places(digit);
    const Position& position = grid.position();
    for (const Cell cell : position.has_marks() ? Cells(free_) : free_ - grid.open()) {
      if (!digits().within(position.starting_marks(cell))) free_.erase(cell);
    }
    peel();
  }

  DigitSet digits() const { return DigitSet::from(digits_); }
  const Supposition& now() const { return now_; }
  // The cells that a closed system may use: the puzzle allows both digits there, and each of their houses has room for
  // the other digit in another such cell.
  const Cells& free() const { return free_; }

  Supposition supposing(Candidate candidate) const {
    Supposition then = now_;
    for (const int side : {0, 1}) {
      then.live[side].erase(candidate.cell);
      if (digits_[side] == candidate.digit) then.live[side] -= grid_.peers(candidate.cell);
    }
    const DigitSet allowed = digits().with(candidate.digit);
    for (const Cell peer : free_& grid_.places(candidate.digit) & grid_.peers(candidate.cell)) {
      if (grid_.candidates(peer).within(allowed)) then.pure.insert(peer);
    }
    return then;
  }

  // Follows the system of `start`: each house that it enters needs the other digit, and gets it if a pure cell or a
  // last place forces one. There is no branching, so a system of any size costs a few passes over its houses.
  std::optional<Closure> follow(Candidate start, const Supposition& state) const {
    if (!usable_[side_of(start.digit)].contains(start.cell)) return std::nullopt;
    Walk walk(*this, state);
    walk.enter(start, {});
    if (walk.run() != Progress::kClosed) return std::nullopt;
    Closure closure = walk.closure();
    if (!can_exchange(closure.filling)) return std::nullopt;
    return closure;
  }

  // The places of the digit from which a system can start: in one of their houses the other digit is forced at once.
  Cells starts(Digit digit) const {
    const int side = side_of(digit);
    Cells cells;
    for (House house = 0; house < grid_.house_count(); ++house) {
      const Cells options = now_.live[1 - side] & grid_.house(house);
      if (options.size() == 1 || options.meets(now_.pure)) cells |= grid_.house(house);
      if (options.size() == 2) cells |= options;
    }
    return cells & usable_[side] & grid_.open();
  }

  // The places of `digit` that could help the system of `start` to close, by leaving a house one place where it stalls.
  Cells helpers(Candidate start, Digit digit) const {
    if (!usable_[side_of(start.digit)].contains(start.cell)) return {};
    Walk walk(*this, now_);
    walk.enter(start, {});
    const Progress progress = walk.run();
    if (progress == Progress::kStuck) return walk.helpers(side_of(digit)) & grid_.places(digit);
    return progress == Progress::kClosed ? grid_.places(digit) : Cells();
  }

  // The closed system through `last` among the held candidates, if there is one.
  std::optional<Candidates> closed_through(const CandidateSet<Cells>& held, Candidate last) const {
    if (!digits().contains(last.digit) || !free_.contains(last.cell)) return std::nullopt;
    const Cells both = (held[digits_[0]] | held[digits_[1]]) & free_;
    Cells system = Cells::of({last.cell});
    for (Cells waiting = system; waiting.any();) {
      const Cell cell = waiting.front();
      waiting.erase(cell);
      for (const House house : grid_.geometry().houses_of(cell)) {
        const Cells two = both & grid_.house(house);
        if (two.size() != 2) return std::nullopt;
        waiting |= two - system;
        system |= two;
      }
      if (!grid_.geometry().has_extra_conflicts()) continue;
      const Cells joined = both & grid_.peers(cell);
      waiting |= joined - system;
      system |= joined;
    }
    Candidates filling;
    for (const Digit digit : digits_) append(filling, digit, held[digit] & system);
    if (!can_exchange(filling)) return std::nullopt;
    return filling;
  }

  // Makes a search discard each closed system that it meets, and note it in `met`.
  typename TruthSearch<Cells>::Veto veto(std::vector<Candidates>& met) const {
    return [this, &met](const CandidateSet<Cells>& held, Candidate last) {
      const std::optional<Candidates> filling = closed_through(held, last);
      if (filling && std::ranges::find(met, *filling) == met.end()) met.push_back(*filling);
      return filling.has_value();
    };
  }

 private:
  enum class Progress { kClosed, kGrown, kStuck, kFailed };

  int side_of(Digit digit) const { return digit == digits_[0] ? 0 : 1; }
  bool can_exchange(const Candidates& filling) const {
    return !binds_swaps(grid_.geometry()) || keeps_constraints(grid_.position(), exchange_of(filling, digits()));
  }

  // Drops each place that has a house with no other cell for the other digit.
  void peel() {
    // Of a digit's usable places in a house. With one left, the sum is that one.
    struct Tally {
      int count = 0;
      int sum = 0;
    };
    const Geometry& geometry = grid_.geometry();
    std::vector<std::array<Tally, 2>> tallies(geometry.house_count());
    const auto tally = [&](Cell cell, int side, int sign) {
      for (const House house : geometry.houses_of(cell)) {
        tallies[house][side].count += sign;
        tallies[house][side].sum += sign * cell;
      }
    };
    for (const int side : {0, 1}) {
      usable_[side] = now_.live[side] & free_;
      for (const Cell cell : usable_[side]) tally(cell, side, 1);
    }
    for (int side = 0, idle = 0; idle < 2; side = 1 - side, ++idle) {
      for (const Cell cell : Cells(usable_[side])) {
        const auto has_partner = [&](House house) {
          const auto [count, sum] = tallies[house][1 - side];
          return count > 1 || (count == 1 && sum != cell);
        };
        if (std::ranges::all_of(geometry.houses_of(cell), has_partner)) continue;
        usable_[side].erase(cell);
        tally(cell, side, -1);
        idle = 0;
      }
    }
    free_ = usable_[0] | usable_[1];
  }

  // Nearly every walk fails within a few cells, so it allocates nothing until it has closed.
  class Walk {
   public:
    Walk(const DigitPair& pair, const Supposition& state) : pair_(pair), live_(state.live), pure_(state.pure) {}

    void enter(Candidate candidate, Truth truth) {
      const int side = pair_.side_of(candidate.digit);
      held_[side].insert(candidate.cell);
      live_[side] -= pair_.grid_.peers(candidate.cell);
      live_[1 - side].erase(candidate.cell);
      path_[length_++] = {candidate.cell, side, truth.index, truth.digit};
    }

    Progress run() {
      Progress progress = Progress::kGrown;
      while (progress == Progress::kGrown) progress = advance();
      return progress;
    }

    Cells helpers(int side) const {
      Cells cells;
      for (const Cell cell : held_[1 - side]) {
        for (const House house : pair_.grid_.geometry().houses_of(cell)) {
          if (held_[side].meets(pair_.grid_.house(house))) continue;
          const Cells options = live_[side] & pair_.grid_.house(house);
          for (const Cell last : options& pair_.usable_[side]) {
            cells |= pair_.grid_.common_peers(options.without(last)) - pair_.grid_.peers(last);
          }
        }
      }
      return cells;
    }

    // A pure cell is the plainer reason, so a last place is used only when there is none.
    Progress advance() {
      bool is_whole = true;
      std::optional<std::pair<Candidate, House>> last_place;
      for (std::size_t i = 0; i < length_; ++i) {
        const int side = 1 - path_[i].side;
        for (const House house : pair_.grid_.geometry().houses_of(path_[i].cell)) {
          if (held_[side].meets(pair_.grid_.house(house))) continue;
          is_whole = false;
          const Cells options = live_[side] & pair_.grid_.house(house);
          const Cells pure = options & pure_;
          if (!(pure.any() ? pure : options).meets(pair_.usable_[side])) return Progress::kFailed;
          if (pure.any()) {
            const Cell cell = (pure & pair_.usable_[side]).front();
            enter({cell, pair_.digits_[side]}, Truth::of_cell(cell));
            return Progress::kGrown;
          }
          if (!last_place && options.size() == 1) last_place = {{options.front(), pair_.digits_[side]}, house};
        }
      }
      if (!last_place) return is_whole ? Progress::kClosed : Progress::kStuck;
      enter(last_place->first, Truth::of_house(last_place->second, last_place->first.digit));
      return Progress::kGrown;
    }

    Closure closure() const {
      Closure closed{held_[0] | held_[1], {}, {}};
      for (std::size_t i = 0; i < length_; ++i) {
        closed.filling.push_back({path_[i].cell, pair_.digits_[path_[i].side]});
        if (i > 0) closed.truths.push_back({path_[i].truth_index, path_[i].truth_digit});
      }
      return closed;
    }

   private:
    // Plain ints, so that the path needs no initialising.
    struct Entry {
      Cell cell;
      int side;
      int truth_index;
      Digit truth_digit;
    };

    const DigitPair& pair_;
    std::array<Cells, 2> live_;
    const Cells& pure_;
    std::array<Cells, 2> held_;
    std::array<Entry, Cells::kCapacity> path_;
    std::size_t length_ = 0;
  };

  const Grid<Cells>& grid_;
  std::array<Digit, 2> digits_;
  Supposition now_;
  Cells free_;
  std::array<Cells, 2> usable_;  // the free cells, by the digit that they could hold in a closed system
};

}  // namespace kempe
