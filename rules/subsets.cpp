// Naked and hidden sets of any size: n cells of a house with n digits between them, or n digits with n places. They
// are the Hall sets of the house seen from its cells and from its digits. Each is the complement of one of the other
// kind, so the smaller one is told and the larger one named.

#include "kempe/rules/subsets.hpp"

#include <algorithm>
#include <array>

#include "kempe/rules/engines/hall_sets.hpp"
#include "kempe/rules/rule.hpp"

namespace kempe {
namespace {

constexpr int kLarge = 5;  // stands for five and more

template <class Cells>
struct Subset {
  SubsetKind kind;
  House house;
  Cells cells;
  DigitSet digits;
};

template <class Cells>
struct Subsets {
  std::vector<Subset<Cells>> all;

  explicit Subsets(const Grid<Cells>& grid) {
    for (House house = 0; house < grid.house_count(); ++house) {
      if ((grid.house(house) & grid.open()).size() < 3) continue;
      const std::vector<Cell>& cells = grid.geometry().cells(house);
      std::array<BitSet<1>, kMaxSize> digits_of{};
      std::array<BitSet<1>, kMaxSize> places_of{};
      for (int index = 0; index < grid.size(); ++index) {
        if (!grid.open().contains(cells[index])) continue;
        digits_of[index] = grid.candidates(cells[index]);
        for (const Digit digit : digits_of[index]) places_of[digit].insert(index);
      }
      add(SubsetKind::kNaked, house, cells, {digits_of.data(), cells.size()});
      add(SubsetKind::kHidden, house, cells, {places_of.data(), cells.size()});
    }
  }

  void add(SubsetKind kind, House house, const std::vector<Cell>& cells, std::span<const BitSet<1>> options) {
    for (const HallSet& set : hall_sets(options)) {
      if (std::ranges::any_of(set.items, [&](int item) { return options[item].size() == 1; })) continue;  // a single
      const bool naked = kind == SubsetKind::kNaked;
      all.push_back({kind, house, {}, naked ? set.options : set.items});
      for (const int index : naked ? set.items : set.options) all.back().cells.insert(cells[index]);
    }
  }
};

template <class Cells>
Deduction deduce(const Grid<Cells>& grid, const Subset<Cells>& set) {
  const Cells rest = (grid.house(set.house) & grid.open()) - set.cells;
  const DigitSet other_digits = grid.candidates(rest | set.cells) - set.digits;
  Deduction deduction;
  if (set.kind == SubsetKind::kNaked) {
    for (const Digit digit : set.digits) append(deduction.remove, digit, grid.places(digit) & rest);
    cite_cells(deduction.truths, set.cells);
  } else {
    for (const Digit digit : other_digits) append(deduction.remove, digit, grid.places(digit) & set.cells);
    for (const Digit digit : set.digits) deduction.truths.push_back(Truth::of_house(set.house, digit));
  }
  if (deduction.remove.empty()) return {};
  deduction.explain = told([=](const Geometry& geometry) {
    const std::string house = house_name(geometry, set.house);
    const std::string cells = cell_list(geometry, set.cells.list());
    const std::string digits = digit_list(set.digits);
    return set.kind == SubsetKind::kNaked
               ? fmt::format("in {}, {} hold only {} (the complement is the hidden set of {})", house, cells, digits,
                             digit_list(other_digits))
               : fmt::format("in {}, {} fit only in {} (the complement is the naked set of {})", house, digits, cells,
                             digit_list(other_digits));
  });
  return deduction;
}

template <class Cells>
void find_subsets(const Grid<Cells>& grid, StepSink& sink, SubsetKind kind, int size) {
  for (const Subset<Cells>& set : grid.template derived<Subsets<Cells>>().all) {
    const int own = set.digits.size();
    if (set.kind != kind || std::min(own, kLarge) != size || !sink.wants(own)) continue;
    const int complement = (grid.house(set.house) & grid.open()).size() - own;
    const SubsetKind other = kind == SubsetKind::kNaked ? SubsetKind::kHidden : SubsetKind::kNaked;
    if (complement < own && sink.is_in_use(subset_rule_name(other, complement))) continue;
    sink.add(deduce(grid, set));
  }
}

// A naked set that lies in two houses and acts in both.
template <class Cells>
void find_locked_sets(const Grid<Cells>& grid, StepSink& sink, int size) {
  for (const Subset<Cells>& set : grid.template derived<Subsets<Cells>>().all) {
    if (set.kind != SubsetKind::kNaked || set.digits.size() != size || !sink.wants(size)) continue;
    const std::optional<House> other = grid.house_holding(set.cells, set.house);
    if (!other || *other < set.house) continue;
    Deduction deduction = deduce(grid, set);
    const Candidates more = deduce(grid, Subset<Cells>{set.kind, *other, set.cells, set.digits}).remove;
    if (deduction.remove.empty() || more.empty()) continue;
    deduction.remove.insert(deduction.remove.end(), more.begin(), more.end());
    deduction.explain = told([set, second = *other](const Geometry& geometry) {
      return fmt::format("in both {}, {} hold only {}", house_list(geometry, {set.house, second}),
                         cell_list(geometry, set.cells.list()), digit_list(set.digits));
    });
    sink.add(std::move(deduction));
  }
}

}  // namespace

std::string subset_rule_name(SubsetKind kind, int size) {
  constexpr std::array<const char*, kLarge> kSizes = {"single", "pair", "triple", "quad", "set"};
  return fmt::format("{}-{}", kind == SubsetKind::kNaked ? "naked" : "hidden", kSizes.at(std::min(size, kLarge) - 1));
}

Rules subset_rules() {
  Rules rules;
  for (int size = 2; size <= kLarge; ++size) {
    const std::string count = size == kLarge ? "five or more" : std::to_string(size);
    if (size <= 3) {
      rules.push_back({.name = size == 2 ? "locked-pair" : "locked-triple",
                       .summary = fmt::format("a naked set of {} that acts in two houses", size),
                       .cost = 80 + 20 * size,
                       .groups = {"subsets", "basics"},
                       .hodoku = {fmt::format("011{}", size - 2)},
                       .find = Finder([=](const auto& grid, StepSink& sink) { find_locked_sets(grid, sink, size); }),
                       .level = Level::kBasics});
    }
    for (const SubsetKind kind : {SubsetKind::kNaked, SubsetKind::kHidden}) {
      const bool naked = kind == SubsetKind::kNaked;
      rules.push_back({.name = subset_rule_name(kind, size),
                       .summary = naked ? count + " cells of a house with as many digits between them"
                                        : count + " digits with as many places in a house",
                       .cost = 80 + 20 * size + (naked ? 5 : 10),
                       .groups = {"subsets", "basics"},
                       .find = Finder([=](const auto& grid, StepSink& sink) { find_subsets(grid, sink, kind, size); }),
                       .level = Level::kBasics});
      if (size < kLarge) rules.back().hodoku = {fmt::format("02{}{}", naked ? 0 : 1, size - 2)};
    }
  }
  return rules;
}

}  // namespace kempe
