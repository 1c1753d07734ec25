// Set equivalence. Two families of houses hold each digit once for each house. Take away the cells that they share, and
// the two sets that are left hold the same digits, but for a full set of digits for each house that one family has
// more. So the digits filled in one set are owed to the other, and are a covered set there: a digit that has just room
// for what is owed uses it all, and digits that are owed as often as they have cells fill those cells.
//
// One judge serves three ways to choose the families: neighbouring lines and the regions that lie mostly in them (a
// jigsaw's law of leftovers), four blocks and a row and a column through each (Phistomefel's ring), and any houses of
// one kind against any of another. The last two are many, so a filter goes first.

#include <array>
#include <optional>

#include "kempe/rules/engines/ring_filter.hpp"
#include "kempe/rules/engines/room.hpp"
#include "kempe/rules/engines/tight_families.hpp"
#include "kempe/rules/rule.hpp"

namespace kempe {
namespace {

constexpr long kEquivalenceEffort = 10'000'000;
constexpr std::string_view kLeftoversRule = "law-of-leftovers";

// What experts call an equivalence, and its two sets.
struct EquivalenceNames {
  std::string_view law;
  std::array<std::string_view, 2> sets;
};
constexpr EquivalenceNames kLeftovers = {"the law of leftovers", {"the innies", "the outies"}};
constexpr EquivalenceNames kPhistomefel = {"Phistomefel's theorem", {"the ring", "the corners"}};
constexpr EquivalenceNames kAnySets = {"set equivalence", {"set A", "set B"}};

struct EquivalenceStory {
  EquivalenceNames names;
  std::array<HouseList, 2> families;
  std::array<std::vector<Cell>, 2> sets;
  int side = 0;             // the set that is owed digits
  std::vector<Digit> owed;  // each as often as it is owed
  std::vector<Cell> cells;  // in which they fit
  Digit barred = kBlank;    // or else the digit that has no place in that set
};

// "rows 3 and 7 with columns 3 and 7"
std::string family_words(const Geometry& geometry, const HouseList& houses) {
  const auto other_kind = std::ranges::find_if_not(
      houses, [&](House house) { return geometry.kind(house) == geometry.kind(houses.front()); });
  if (other_kind - houses.begin() < 2 || houses.end() - other_kind < 2) return house_list(geometry, houses);
  return house_list(geometry, {houses.begin(), other_kind}) + " with " +
         house_list(geometry, {other_kind, houses.end()});
}

std::string law_words(const Geometry& geometry, const EquivalenceStory& story) {
  const auto named = [&](int side) {
    return fmt::format("{} ({})", story.names.sets.at(side), cell_list(geometry, story.sets.at(side)));
  };
  const long extra = std::ssize(story.families[0]) - std::ssize(story.families[1]);
  const int larger = extra >= 0 ? 0 : 1;
  const std::string full = count_of(std::abs(extra), "full set");
  if (story.sets.at(1 - larger).empty()) return fmt::format("{} must hold {} of digits", named(larger), full);
  return fmt::format("{} must hold the same digits as {}{}", named(larger), named(1 - larger),
                     extra == 0 ? "" : fmt::format(" and {} more", full));
}

std::string owed_words(const Geometry& geometry, const EquivalenceStory& story) {
  const std::string_view own = story.names.sets.at(story.side);
  if (story.sets.at(story.side).empty())
    return fmt::format("The filled cells have every {} of those", story.barred + 1);
  if (story.owed.empty()) {
    return fmt::format("For {0} the filled cells agree with that, and no open cell of {1} can be {0}", story.barred + 1,
                       own);
  }
  std::vector<std::string> digits;
  digits.reserve(story.owed.size());
  for (const Digit digit : story.owed) digits.push_back(std::to_string(digit + 1));
  return fmt::format("So the open cells of {} must take {}, for which {} {} just room", own, join_words(digits),
                     cell_list(geometry, story.cells), story.cells.size() == 1 ? "has" : "have");
}

std::string equivalence_words(const Geometry& geometry, const EquivalenceStory& story) {
  return fmt::format("by {}, for {} against {}, {}. {}", story.names.law, family_words(geometry, story.families[0]),
                     family_words(geometry, story.families[1]), law_words(geometry, story),
                     owed_words(geometry, story));
}

// The houses of each kind, in lists of which no two houses meet.
std::vector<HouseList> disjoint_kinds(const Geometry& geometry) {
  const std::vector<WideCells>& houses = geometry.masks<WideCells>().houses;
  std::vector<HouseList> kinds;
  WideCells taken;
  std::optional<HouseKind> last;
  for (const HouseName& name : geometry.house_names()) {
    if (name.kind != last || taken.meets(houses[name.house])) {
      kinds.emplace_back();
      taken = {};
    }
    last = name.kind;
    kinds.back().push_back(name.house);
    taken |= houses[name.house];
  }
  return kinds;
}

bool are_all(const Geometry& geometry, const HouseList& houses, HouseKind kind) {
  return std::ranges::all_of(houses, [&](House house) { return geometry.is(house, kind); });
}

bool are_lines(const Geometry& geometry, const HouseList& houses) {
  return are_all(geometry, houses, HouseKind::kRow) || are_all(geometry, houses, HouseKind::kColumn);
}

// Lines against rectangular blocks say no more than each band or stack does alone.
bool are_worth_pairing(const Geometry& geometry, const HouseList& one, const HouseList& other) {
  const auto are_blocks = [&](const HouseList& houses) { return are_all(geometry, houses, HouseKind::kBlock); };
  return geometry.blocks().rows == 0 ||
         !((are_lines(geometry, one) && are_blocks(other)) || (are_blocks(one) && are_lines(geometry, other)));
}

template <class Cells>
class Equivalences {
 public:
  Equivalences(const Grid<Cells>& grid, StepSink& sink)
      : grid_(grid), geometry_(grid.geometry()), sink_(sink), lacking_(grid.house_count(), geometry_.digits()) {
    for (const Cell cell : Cells::below(geometry_.cell_count()) - grid.open()) {
      for (const House house : geometry_.houses_of(cell)) lacking_[house] -= grid.candidates(cell);
    }
  }

  // Those whose larger set has so many cells.
  void find_leftovers(int fewest, int most) {
    const std::vector<HouseList> kinds = disjoint_kinds(geometry_);
    for (const HouseList& lines : kinds) {
      if (!are_lines(geometry_, lines)) continue;
      for (const HouseList& regions : kinds) {
        if (!are_lines(geometry_, regions) && are_worth_pairing(geometry_, lines, regions))
          try_leftovers(lines, regions, fewest, most);
      }
    }
  }

  void find_all() {
    find_leftovers(sink_.is_in_use(kLeftoversRule) ? grid_.size() + 1 : 1, 2 * grid_.size());
    if (geometry_.blocks().rows > 0) try_rings();
    const std::vector<HouseList> kinds = disjoint_kinds(geometry_);
    for (auto one = kinds.begin(); one != kinds.end(); ++one) {
      for (auto other = one + 1; other != kinds.end(); ++other) {
        if (are_worth_pairing(geometry_, *one, *other)) try_all_pairs(*one, *other);
      }
    }
  }

 private:
  Cells cells_of(const HouseList& houses) const {
    Cells cells;
    for (const House house : houses) cells |= grid_.house(house);
    return cells;
  }

  void try_leftovers(const HouseList& lines, const HouseList& regions, int fewest, int most) {
    for (auto first = lines.begin(); first != lines.end(); ++first) {
      for (auto last = first; last != lines.end(); ++last) {
        sink_.spend(grid_.size());
        families_ = {HouseList(first, last + 1), {}};
        const Cells inside = cells_of(families_[0]);
        for (const House region : regions) {
          if (2 * (grid_.house(region) & inside).size() > grid_.size()) families_[1].push_back(region);
        }
        const Cells outside = cells_of(families_[1]);
        sets_ = {inside - outside, outside - inside};
        const int larger = std::max(sets_[0].size(), sets_[1].size());
        if (larger < fewest || larger > most) continue;
        // With a whole line left over, other lines say the same more simply.
        const auto is_left = [&](House line) { return grid_.house(line).within(sets_[0] | sets_[1]); };
        if (std::ranges::any_of(lines, is_left)) continue;
        count_owed(kLeftovers);
        try_each_digit();
        try_all_digits();
      }
    }
  }

  // A solve comes here only after `nishio`, which leaves nothing that one digit alone would show.
  void try_rings() {
    const bool tries_each_digit = sink_.wants_all() || !sink_.is_in_use("nishio");
    const RingFilter filter(grid_.position(), lacking_);
    const std::vector<LinePair> all_columns = line_pairs(geometry_, HouseKind::kColumn, geometry_.blocks().columns);
    for (const LinePair& rows : line_pairs(geometry_, HouseKind::kRow, geometry_.blocks().rows)) {
      sink_.spend(std::ssize(all_columns));
      for (const LinePair& columns : all_columns) {
        const bool is_tight = filter.is_tight(rows, columns);
        if (!is_tight && !tries_each_digit) continue;
        choose_ring(filter, rows, columns);
        if (tries_each_digit) try_each_digit();
        if (is_tight) try_all_digits();
      }
    }
  }

  // Where a row and a column cross, the lines count a cell twice and the blocks once, so it is in the ring.
  void choose_ring(const RingFilter& filter, const LinePair& rows, const LinePair& columns) {
    families_[0] = {rows.houses[0], rows.houses[1], columns.houses[0], columns.houses[1]};
    const Cells crossings =
        cells_of({rows.houses[0], rows.houses[1]}) & cells_of({columns.houses[0], columns.houses[1]});
    families_[1].clear();
    for (const Cell cell : crossings) families_[1].push_back(filter.block_of(cell));
    const Cells lines = cells_of(families_[0]);
    const Cells blocks = cells_of(families_[1]);
    sets_ = {(lines - blocks) | crossings, blocks - lines};
    count_owed(kPhistomefel);
  }

  // One digit alone would make a fish here.
  void try_all_pairs(const HouseList& ones, const HouseList& others) {
    for_each_tight_pair(grid_.position(), lacking_, ones, others, sink_, [&](HouseList first, HouseList second) {
      families_ = {std::move(first), std::move(second)};
      const Cells one = cells_of(families_[0]);
      const Cells other = cells_of(families_[1]);
      if (!(one & other).meets(grid_.open())) return;
      sets_ = {one - other, other - one};
      count_owed(kAnySets);
      try_all_digits();
    });
  }

  void count_owed(const EquivalenceNames& names) {
    sink_.spend(grid_.size());
    names_ = &names;
    owed_.fill(0);
    for (const int side : {0, 1}) {
      for (const House house : families_[side]) {
        for (const Digit digit : lacking_[house]) owed_[digit] += side == 0 ? 1 : -1;
      }
    }
  }

  void try_each_digit() {
    for (const int side : {0, 1}) {
      for (const Digit digit : geometry_.digits()) {
        const int owed = owed_to(side, digit);
        if (owed < 0) continue;
        if (owed > 2) sink_.spend(1L << owed);
        const Cells places = sets_[side] & grid_.places(digit);
        if (!fit_in(grid_, places, owed)) continue;
        Deduction deduction;
        Cells victims = sets_[1 - side] & grid_.places(digit);
        if (places.size() == owed) {
          deduction.place = candidates_at(digit, places);
        } else {
          victims |= takers_of_room(grid_, digit, places, owed);
        }
        deduction.remove = candidates_at(digit, victims);
        add(std::move(deduction), side, DigitSet::of({digit}), places);
      }
    }
  }

  void try_all_digits() {
    for (const int side : {0, 1}) {
      DigitSet home;
      int total = 0;
      Cells cells;
      for (const Digit digit : geometry_.digits()) {
        if (owed_to(side, digit) <= 0) continue;
        home.insert(digit);
        total += owed_to(side, digit);
        cells |= sets_[side] & grid_.places(digit);
      }
      if (cells.size() != total) continue;
      Candidates victims;
      for (const Digit digit : geometry_.digits()) {
        append(victims, digit, (home.contains(digit) ? sets_[1 - side] : cells) & grid_.places(digit));
      }
      add({.remove = std::move(victims)}, side, home, cells);
    }
  }

  // How many more of the digit the open cells of this set hold than those of the other.
  int owed_to(int side, Digit digit) const { return side == 0 ? owed_[digit] : -owed_[digit]; }

  // The truths are those of the digits in the family of the set that is owed them.
  void add(Deduction deduction, int side, DigitSet digits, const Cells& cells) {
    if (deduction.place.empty() && deduction.remove.empty()) return;
    for (const House house : families_[side]) {
      for (const Digit digit : digits& lacking_[house]) deduction.truths.push_back(Truth::of_house(house, digit));
    }
    if (!sink_.wants(std::ssize(deduction.truths))) return;
    EquivalenceStory story{*names_,      families_,     {sets_[0].list(), sets_[1].list()}, side, {},
                           cells.list(), digits.front()};
    for (const Digit digit : digits) story.owed.insert(story.owed.end(), owed_to(side, digit), digit);
    deduction.explain =
        told([own = std::move(story)](const Geometry& geometry) { return equivalence_words(geometry, own); });
    sink_.add(std::move(deduction));
  }

  const Grid<Cells>& grid_;
  const Geometry& geometry_;
  StepSink& sink_;
  std::vector<DigitSet> lacking_;  // the digits that each house has not filled in

  // The equivalence that is being judged.
  const EquivalenceNames* names_ = nullptr;
  std::array<HouseList, 2> families_;
  std::array<Cells, 2> sets_;
  std::array<int, CandidateSet<Cells>::kDigits> owed_{};  // to the first set
};

}  // namespace

Rules set_equivalence_rules() {
  return {{.name = std::string(kLeftoversRule),
           .summary = "the cells by which some lines and the regions along them differ hold the same digits",
           .cost = 290,
           .groups = {"covered-sets"},
           .effort = kEquivalenceEffort,
           .find = Finder([](const auto& grid, StepSink& sink) {
             if (has_irregular_houses(grid.geometry())) Equivalences(grid, sink).find_leftovers(1, grid.size());
           }),
           .places_several = true,
           .suits = needs_square},
          {.name = "set-equivalence",
           .summary = "two families of houses, less the cells that they share, hold the same digits",
           .cost = 744,
           .groups = {"covered-sets"},
           .effort = kEquivalenceEffort,
           .find = Finder([](const auto& grid, StepSink& sink) { Equivalences(grid, sink).find_all(); }),
           .places_several = true,
           .suits = needs_square}};
}

}  // namespace kempe
