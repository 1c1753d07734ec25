// Suppose the opposite of what the solution says of a candidate. While the truths chosen so far can still all be met,
// lay the candidates that meet them over the solution, and clear the cells that clash. That nearly full grid meets all
// truths but a dozen or two, and any set that decides the candidate must have one of those. So the search branches on
// them alone, and still misses nothing.

#include "kempe/research/analysis/truth_sets.hpp"

#include <algorithm>
#include <set>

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
  }
  std::ranges::sort(system);
  return system;
}

}  // namespace

Candidates closed_system_at(const Position& position, const Filling& filling, Cell cell) {
  const Geometry& geometry = position.geometry();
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
      truths_at_(solution.size()),
      home_(geometry_.house_count(), std::vector<Cell>(geometry_.size())) {
  std::set<Candidates> seen;
  const auto add = [&](Truth truth, Cell met_at) {
    if (!seen.insert(position.candidates_of(truth)).second) return;
    truths_at_[met_at].push_back(static_cast<int>(names_.size()));
    names_.push_back(truth);
    members_.push_back(position.candidates_of(truth));
  };
  for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) add(Truth::of_cell(cell), cell);
  for (House house = 0; house < geometry_.house_count(); ++house) {
    for (const Cell cell : geometry_.cells(house)) {
      home_[house][solution[cell]] = cell;
      add(Truth::of_house(house, solution[cell]), cell);
    }
  }
}

bool TruthSets::search(Candidate candidate, const Limits& limits, const Visitor& visit) {
  target_ = candidate;
  limits_ = limits;
  visit_ = &visit;
  chosen_.clear();
  banned_.clear();
  for (const Candidates& truth : members_) banned_.push_back(std::ssize(truth) > limits.widest ? 1 : 0);
  return extend();
}

bool TruthSets::extend() {
  constexpr long kBetweenLooks = 4096;
  if (--limits_.effort < 0) return false;
  if (limits_.effort % kBetweenLooks == 0) limits_.deadline.throw_if_passed();
  held_.clear();
  if (solution_[target_.cell] != target_.digit) held_.push_back(target_);
  if (!find_model()) {
    Truths found;
    for (const int truth : chosen_) found.push_back(names_[truth]);
    return (*visit_)(found);
  }
  if (std::ssize(chosen_) == limits_.size) return true;
  std::vector<int> options = broken_truths();
  if (std::ssize(chosen_) + 1 == limits_.size && !uses_closed_) {
    std::erase_if(options, [&](int truth) {
      return std::ranges::any_of(members_[truth], [&](Candidate each) { return is_live(each); });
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
    if (held == target_ && !position_.has(held)) return false;
    return name.is_cell() ? held.cell == name.index
                          : held.digit == name.digit && geometry_.contains(name.index, held.cell);
  });
}

// The solution's own candidate is tried first, because it breaks no other truth.
bool TruthSets::find_model() {
  const auto unmet = std::ranges::find_if_not(chosen_, [&](int truth) { return is_met(truth); });
  if (unmet == chosen_.end()) return true;
  for (const bool agrees : {true, false}) {
    for (const Candidate each : members_[*unmet]) {
      if ((solution_[each.cell] == each.digit) == agrees && is_live(each) && hold(each)) return true;
    }
  }
  return false;
}

bool TruthSets::hold(Candidate candidate) {
  constexpr std::size_t kSmallestSystem = 4;
  held_.push_back(candidate);
  const bool is_closed =
      uses_closed_ && held_.size() >= kSmallestSystem && !closed_system_among(position_, held_).empty();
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
    for (const House house : geometry_.houses_of(cell)) cells.push_back(home_[house][digit]);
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

std::vector<int> TruthSets::broken_truths() const {
  std::vector<int> broken;
  for (const Cell cell : cells_to_clear()) {
    for (const int truth : truths_at_[cell]) {
      if (banned_[truth] == 0 && !is_met(truth)) broken.push_back(truth);
    }
  }
  std::ranges::sort(broken, {}, [&](int truth) { return std::pair(members_[truth].size(), truth); });
  broken.erase(std::unique(broken.begin(), broken.end()), broken.end());
  return broken;
}

}  // namespace kempe
