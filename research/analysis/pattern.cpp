// A diagram can have far too many fillings to visit. So Z3 proposes one, a minimal swap in it is found, and every
// filling that holds either side of that swap is struck out at once.

#include "kempe/research/analysis/pattern.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "kempe/encodings/diagram_solver.hpp"
#include "kempe/research/analysis/catalogue.hpp"
#include "kempe/research/analysis/impossible_entries.hpp"
#include "kempe/uniqueness/swap_search.hpp"

namespace kempe {
namespace {

class Judge {
 public:
  explicit Judge(Deadline deadline) : deadline_(std::move(deadline)) {}

  // Other fillings keep to the marks of `allowed`.
  Judgement judge(const Diagram& diagram, const Diagram& allowed) {
    std::vector<Swap> swaps;
    fillings_.load(diagram);
    while (const std::optional<Candidates> filling = fillings_.filling(deadline_)) {
      const std::optional<Swap> swap = swap_in(*filling, allowed);
      if (!swap) return {PatternVerdict::kOpen, *filling};
      swaps.push_back(shrunk(*swap, allowed));
      fillings_.forbid(before(swaps.back()));
      fillings_.forbid(after(swaps.back()));
    }
    return {swaps.empty() ? PatternVerdict::kImpossible : PatternVerdict::kClosed, {}, swaps};
  }

  bool has_verdict(const Diagram& diagram, PatternVerdict verdict) {
    if (verdict != PatternVerdict::kImpossible) return judge(diagram, diagram).verdict == verdict;
    fillings_.load(diagram);
    return !fillings_.filling(deadline_);
  }

 private:
  // A house has as many of the filling's cells as of its digits, so cells that keep to those digits use them all.
  std::optional<Swap> swap_in(const Candidates& filling, const Diagram& allowed) {
    const Geometry& geometry = *allowed.geometry;
    std::vector<DigitSet> in_house(geometry.house_count());
    for (const auto [cell, digit] : filling) {
      for (const House house : geometry.houses_of(cell)) in_house[house].insert(digit);
    }
    Diagram same_houses = Diagram::blank(allowed.geometry);
    for (const Candidate own : filling) {
      same_houses.marks[own.cell] = allowed.marks[own.cell];
      for (const House house : geometry.houses_of(own.cell)) same_houses.marks[own.cell] &= in_house[house];
    }
    others_.load(same_houses);
    others_.forbid(filling);
    const std::optional<Candidates> other = others_.filling(deadline_);
    if (!other) return std::nullopt;
    Swap swap;
    for (std::size_t i = 0; i < filling.size(); ++i) {
      if (filling[i] != (*other)[i]) swap.push_back({filling[i].cell, filling[i].digit, (*other)[i].digit});
    }
    return swap;
  }

  Swap shrunk(Swap swap, const Diagram& allowed) {
    for (const Cell cell : changed_cells(swap)) {
      Candidates rest = before(swap);
      if (std::erase_if(rest, [&](Candidate own) { return own.cell == cell; }) == 0) continue;
      swap = swap_in(rest, allowed).value_or(swap);
    }
    return swap;
  }

  Deadline deadline_;
  DiagramSolver fillings_;
  DiagramSolver others_;
};

// A swap with no smaller one within the marks may still have one outside them, and the catalogue knows no marks.
std::map<SystemKind, std::vector<Swap>> minimal_systems(const Geometry& geometry, const std::vector<Swap>& swaps,
                                                        const Deadline& deadline) {
  SwapSearch search(geometry, std::vector(geometry.cell_count(), geometry.digits()),
                    [&] { deadline.throw_if_passed(); });
  std::map<SystemKind, std::vector<Swap>> by_kind;
  for (const Swap& swap : swaps) {
    const std::optional<Swap> one = search.smaller_part(before(swap));
    const std::optional<Swap> other = one ? search.smaller_part(after(swap)) : std::nullopt;
    for (const Swap& system : one&& other ? std::vector<Swap>{*one, *other} : std::vector<Swap>{swap}) {
      by_kind[kind_of(system)].push_back(system);
    }
  }
  return by_kind;
}

}  // namespace

std::string_view verdict_name(PatternVerdict verdict) {
  constexpr std::array<std::string_view, 3> kNames = {"impossible", "closed", "open"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

Judgement judge_pattern(const Diagram& diagram, const Deadline& deadline) {
  require_plain(*diagram.geometry, "judging a pattern");
  return Judge(deadline).judge(diagram, diagram);
}

// Between a part and the whole, every diagram has the verdict that those two share. So one pass is enough.
std::vector<Cell> pattern_core(const Diagram& diagram, PatternVerdict verdict, const Deadline& deadline) {
  Judge judge(deadline);
  Diagram core = diagram;
  for (const Cell cell : diagram.cells()) {
    core.marks[cell] = {};
    if (!judge.has_verdict(core, verdict)) core.marks[cell] = diagram.marks[cell];
  }
  return core.cells();
}

bool is_closed_beyond_marks(const Diagram& diagram, const Deadline& deadline) {
  const Diagram any_digits{diagram.geometry, std::vector(diagram.marks.size(), diagram.geometry->digits())};
  return Judge(deadline).judge(diagram, any_digits).verdict == PatternVerdict::kClosed;
}

PatternEntries pattern_entries(const Diagram& diagram, const Judgement& judgement, const Deadline& deadline) {
  PatternEntries found;
  if (judgement.swaps.empty()) return found;
  try {
    const std::map<SystemKind, std::vector<Swap>> by_kind =
        minimal_systems(*diagram.geometry, judgement.swaps, deadline);
    bool is_whole = by_kind.begin()->first.cells == std::ssize(diagram.cells());
    const Catalogue catalogue(diagram.geometry, deadline);
    for (const auto& [kind, swaps] : by_kind) {
      for (const std::optional<std::string>& name : catalogue.names_of(swaps)) {
        is_whole = is_whole && name;
        if (name && std::ranges::count(found.contains, *name) == 0) found.contains.push_back(*name);
      }
    }
    if (is_whole && found.contains.size() == 1) found.entry = found.contains.front();
  } catch (const TimedOut&) {
    found.cut_short = true;
  }
  return found;
}

PatternEntries impossible_entries(const Diagram& diagram, const std::vector<Cell>& core, const Deadline& deadline) {
  DigitSet digits;
  for (const Cell cell : core) digits |= diagram.marks[cell];
  PatternEntries found;
  if (digits.size() < 2 || !is_minimal_impossible(*diagram.geometry, core, digits.size())) return found;
  try {
    found.contains = {ImpossibleNamer(diagram.geometry, deadline).name_of(core, digits.size())};
    if (core == diagram.cells()) found.entry = found.contains.front();
  } catch (const TimedOut&) {
    found.cut_short = true;
  }
  return found;
}

}  // namespace kempe
