// Suppose the opposite of what the solution says of a candidate. While the truths chosen so far can still all be met,
// lay the candidates that meet them over the solution, and clear the cells that clash. That nearly full grid meets all
// truths but a dozen or two, and any set that decides the candidate must have one of those. So the search branches on
// them alone, and still misses nothing. A constraint is one more premise, which a grid meets only with a digit in each
// of its cells. That digit need be no candidate, since the cell's truth is another premise.

#include "kempe/research/analysis/truth_sets.hpp"

#include <algorithm>
#include <set>

#include "kempe/rules/engines/kept_swaps.hpp"

namespace kempe {
namespace {

Candidates system_of_pair(const Position& position, const Filling& filling, Cell start, Digit partner) {
  const Geometry& geometry = position.geometry();
  const DigitSet pair = DigitSet::of({filling[start], partner});
  Candidates system = {{start, filling[start]}};
  for (std::size_t next = 0; next < system.size(); ++next) {
    const auto [cell, digit] = system[next];
    if (!pair.within(position.starting_marks(cell))) return {};
    const Digit other = pair.without(digit).front();
    for (const House house : geometry.houses_of(cell)) {
      const auto mate = std::ranges::find(geometry.cells(house), other, [&](Cell each) { return filling[each]; });
      if (mate == geometry.cells(house).end()) return {};
      if (std::ranges::count(system, *mate, &Candidate::cell) == 0) system.push_back({*mate, other});
    }
    if (!geometry.has_extra_conflicts()) continue;
    for (const Cell peer : geometry.peers(cell)) {
      const bool joins = filling[peer] == other && position.has({peer, other});
      if (joins && std::ranges::count(system, peer, &Candidate::cell) == 0) system.push_back({peer, other});
    }
  }
  std::ranges::sort(system);
  if (geometry.is_plain()) return system;
  return is_present(position, system) && keeps_constraints(position, exchange_of(system, pair)) ? system : Candidates();
}

}  // namespace

Candidates closed_system_at(const Position& position, const Filling& filling, Cell cell) {
  const Geometry& geometry = position.geometry();
  if (geometry.houses_of(cell).empty()) {
    for (const Digit partner : position.starting_marks(cell).without(filling[cell])) {
      if (Candidates system = system_of_pair(position, filling, cell, partner); !system.empty()) return system;
    }
    return {};
  }
  for (const Cell mate : geometry.cells(geometry.houses_of(cell).front())) {
    if (mate == cell || filling[mate] == kBlank || position.is_given(mate)) continue;
    if (Candidates system = system_of_pair(position, filling, cell, filling[mate]); !system.empty()) return system;
  }
  return {};
}

Candidates closed_system_among(const Position& position, const Candidates& held) {
  Filling filling(position.geometry().cell_count(), kBlank);
  for (const auto [cell, digit] : held) filling[cell] = digit;
  for (const Candidate candidate : held) {
    if (Candidates system = closed_system_at(position, filling, candidate.cell); !system.empty()) return system;
  }
  return {};
}

TruthSets::TruthSets(const Position& position, const Filling& solution, bool uses_closed)
    : position_(position),
      geometry_(position.geometry()),
      solution_(solution),
      uses_closed_(uses_closed),
      premises_at_(solution.size()),
      homes_(solution.size(), std::vector<std::vector<Cell>>(geometry_.size())) {
  std::set<Candidates> seen;
  const auto add = [&](Truth truth, Cell met_at) {
    if (!seen.insert(position.candidates_of(truth)).second) return;
    premises_at_[met_at].push_back(static_cast<int>(names_.size()));
    names_.push_back(truth);
    members_.push_back(position.candidates_of(truth));
  };
  for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) add(Truth::of_cell(cell), cell);
  for (House house = 0; house < geometry_.house_count(); ++house) {
    for (const Cell cell : geometry_.cells(house)) add(Truth::of_house(house, solution[cell]), cell);
  }
  for (const ConstraintDefinition& definition : geometry_.definitions()) {
    const auto premise = static_cast<int>(members_.size() + cited_.size());
    for (const Cell cell : cited_.emplace_back(cited_cells(definition))) premises_at_[cell].push_back(premise);
  }
  for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
    for (const Cell peer : geometry_.peers(cell)) homes_[cell][solution[peer]].push_back(peer);
  }
}

std::vector<int> TruthSets::chosen_constraints() const {
  std::vector<int> places;
  for (const int premise : chosen_) {
    if (!is_truth(premise)) places.push_back(premise - static_cast<int>(members_.size()));
  }
  return places;
}

bool TruthSets::search(Candidate candidate, const Limits& limits, const Visitor& visit) {
  target_ = candidate;
  limits_ = limits;
  visit_ = &visit;
  chosen_.clear();
  banned_.clear();
  for (const Candidates& truth : members_) banned_.push_back(std::ssize(truth) > limits.widest ? 1 : 0);
  banned_.resize(members_.size() + cited_.size());
  return extend();
}

// Returns whether there was so much left.
bool TruthSets::spend(long effort) {
  constexpr long kBetweenLooks = 4096;
  limits_.effort -= effort;
  if (limits_.effort >= 0 && limits_.effort % kBetweenLooks < effort) limits_.deadline.throw_if_passed();
  return limits_.effort >= 0;
}

bool TruthSets::extend() {
  if (!spend(1)) return false;
  held_.clear();
  if (solution_[target_.cell] != target_.digit) held_.push_back(target_);
  const bool has_model = find_model();
  if (limits_.effort < 0) return false;
  if (!has_model) {
    Truths found;
    for (const int premise : chosen_) {
      if (is_truth(premise)) found.push_back(names_[premise]);
    }
    return (*visit_)(found);
  }
  if (std::ssize(chosen_) == limits_.size) return true;
  std::vector<int> options = broken_premises();
  if (std::ssize(chosen_) + 1 == limits_.size && !uses_closed_) {
    std::erase_if(options, [&](int truth) {
      return is_truth(truth) && std::ranges::any_of(members_[truth], [&](Candidate each) { return is_live(each); });
    });
  }
  // A set is met once: under the first of its truths among the options.
  for (const int truth : options) {
    chosen_.push_back(truth);
    banned_[truth] = 1;
    if (!extend()) return false;
    chosen_.pop_back();
  }
  for (const int truth : options) banned_[truth] = 0;
  return true;
}

bool TruthSets::is_live(Candidate candidate) const {
  return candidate != target_ &&
         std::ranges::none_of(held_, [&](Candidate held) { return geometry_.conflict(held, candidate); });
}

bool TruthSets::is_met(int truth) const {
  const Truth name = names_[truth];
  return std::ranges::any_of(held_, [&](Candidate held) {
    const bool is_within = name.is_cell() ? held.cell == name.index
                                          : held.digit == name.digit && geometry_.contains(name.index, held.cell);
    return is_within && position_.has(held);
  });
}

// The solution's own candidate is tried first, because it breaks no other truth.
bool TruthSets::find_model() {
  const auto unmet = std::ranges::find_if_not(chosen_, [&](int each) { return !is_truth(each) || is_met(each); });
  if (unmet == chosen_.end()) return !geometry_.has_relations() || meet_constraints();
  for (const bool agrees : {true, false}) {
    for (const Candidate each : members_[*unmet]) {
      if ((solution_[each.cell] == each.digit) == agrees && is_live(each) && hold(each)) return true;
    }
  }
  return false;
}

// Fills their cells one by one. Each digit counts as effort, and once that is spent the answer means nothing.
bool TruthSets::meet_constraints() {
  constexpr long kEffortWithSwaps = 10;
  const std::vector<int> places = chosen_constraints();
  if (places.empty() || !spend(uses_closed_ ? kEffortWithSwaps : 1)) return true;
  Filling filling(solution_.size(), kBlank);
  for (const auto [cell, digit] : held_) filling[cell] = digit;
  const auto may_hold = [&](const auto& part) { return may_be_met(part, filling, geometry_.size()); };
  Cell open = kNoCell;
  for (const int place : places) {
    const ConstraintDefinition& own = geometry_.definitions()[place];
    if (!std::ranges::all_of(own.linears, may_hold) || !std::ranges::all_of(own.tables, may_hold)) return false;
    const auto blank = std::ranges::find(cited_[place], kBlank, [&](Cell cell) { return filling[cell]; });
    if (open == kNoCell && blank != cited_[place].end()) open = *blank;
  }
  if (open == kNoCell) return true;
  for (int turn = 0; turn < geometry_.size(); ++turn) {
    const Candidate each{open, (solution_[open] + turn) % geometry_.size()};
    if (is_live(each) && hold(each)) return true;
  }
  return false;
}

bool TruthSets::hold(Candidate candidate) {
  const std::size_t smallest_system = geometry_.is_plain() ? 4 : 1;
  held_.push_back(candidate);
  const bool is_closed =
      uses_closed_ && held_.size() >= smallest_system && !closed_system_among(position_, held_).empty();
  if (!is_closed && find_model()) return true;
  held_.pop_back();
  return false;
}

// The cells that lose their digit of the solution when the held candidates are laid over it.
std::vector<Cell> TruthSets::cells_to_clear() const {
  std::vector<Cell> cells;
  if (solution_[target_.cell] == target_.digit) cells.push_back(target_.cell);
  for (const auto [cell, digit] : held_) {
    if (solution_[cell] == digit) continue;
    cells.push_back(cell);
    cells.insert(cells.end(), homes_[cell][digit].begin(), homes_[cell][digit].end());
  }
  if (!uses_closed_) return cells;
  // No closed system may be left either. Each has a held candidate that is not the solution's, and one not held.
  Filling laid = solution_;
  for (const Cell cell : cells) laid[cell] = kBlank;
  for (const auto [cell, digit] : held_) laid[cell] = digit;
  for (const auto [cell, digit] : held_) {
    while (solution_[cell] != digit) {
      Candidates system = closed_system_at(position_, laid, cell);
      std::erase_if(system, [&](Candidate each) { return std::ranges::count(held_, each) > 0; });
      if (system.empty()) break;
      cells.push_back(system.front().cell);
      laid[cells.back()] = kBlank;
    }
  }
  return cells;
}

std::vector<int> TruthSets::broken_premises() const {
  std::vector<int> broken;
  for (const Cell cell : cells_to_clear()) {
    for (const int premise : premises_at_[cell]) {
      if (banned_[premise] == 0 && (!is_truth(premise) || !is_met(premise))) broken.push_back(premise);
    }
  }
  std::ranges::sort(broken, {}, [&](int each) { return std::pair(is_truth(each) ? members_[each].size() : 0, each); });
  broken.erase(std::unique(broken.begin(), broken.end()), broken.end());
  return broken;
}

}  // namespace kempe
