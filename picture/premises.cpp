#include "kempe/picture/premises.hpp"

#include <algorithm>
#include <utility>

namespace kempe {
namespace {

// The houses come first, in their order, as they do when the rules look for singles.
Truths readings_of(const Position& position, const Candidates& members) {
  if (members.empty()) return {};
  const auto [cell, digit] = members.front();
  Truths readings;
  const auto consider = [&](Truth truth) {
    const Candidates own = position.candidates_of(truth);
    if (all_but(own, members).empty() && all_but(members, own).empty()) readings.push_back(truth);
  };
  for (const House house : position.geometry().houses_of(cell)) consider(Truth::of_house(house, digit));
  consider(Truth::of_cell(cell));
  return readings;
}

// Houses help where they are the frame of the pattern: one house with several digits, or one digit in several houses.
bool is_framed(const std::vector<std::optional<Truth>>& truths) {
  std::optional<Truth> first;
  bool has_one_house = true;
  bool has_one_digit = true;
  for (const std::optional<Truth>& truth : truths) {
    if (!truth || truth->is_cell()) continue;
    if (!first) first = truth;
    has_one_house &= truth->index == first->index;
    has_one_digit &= truth->digit == first->digit;
  }
  return has_one_house || has_one_digit;
}

bool has_arrow_within(const Scene& scene, const Candidates& members) {
  const auto has = [&](Candidate candidate) { return std::ranges::count(members, candidate) > 0; };
  for (const Arrow& arrow : scene.arrows) {
    if (arrow.kind == Arrow::Kind::kStrong && has(arrow.from.front()) && has(arrow.to.front())) return true;
  }
  return false;
}

}  // namespace

Candidates all_but(const Candidates& some, const Candidates& others) {
  Candidates rest;
  for (const Candidate each : some) {
    if (std::ranges::count(others, each) == 0) rest.push_back(each);
  }
  return rest;
}

void add_once(std::vector<House>& houses, House house) {
  const auto place = std::ranges::lower_bound(houses, house);
  if (place == houses.end() || *place != house) houses.insert(place, house);
}

WideCells cell_set_of(const Candidates& candidates) {
  WideCells cells;
  for (const Candidate candidate : candidates) cells.insert(candidate.cell);
  return cells;
}

std::vector<std::optional<Truth>> read_truths(const Position& position, const std::vector<Candidates>& truths) {
  const Geometry& geometry = position.geometry();
  constexpr int kCellKind = static_cast<int>(HouseKind::kOther) + 1;
  const auto kind_of = [&](Truth truth) {
    return truth.is_cell() ? kCellKind : static_cast<int>(geometry.kind(truth.index));
  };
  std::vector<Truths> readings;
  std::vector<int> in_house(geometry.house_count());
  std::vector<int> of_kind(kCellKind + 1);
  for (const Candidates& members : truths) {
    for (const Truth truth : readings.emplace_back(readings_of(position, members))) {
      if (!truth.is_cell()) ++in_house[truth.index];
      ++of_kind[kind_of(truth)];
    }
  }
  // A shared house counts most, as in a hidden set, and then a shared kind. A fish that can be read in lines is.
  const auto likeness = [&](Truth truth) {
    const long sharers = truth.is_cell() ? 1 : in_house[truth.index];
    const bool is_fish_block =
        sharers == 1 && truths.size() > 1 && kind_of(truth) == static_cast<int>(HouseKind::kBlock);
    return 2 * (sharers * std::ssize(truths) + of_kind[kind_of(truth)]) - (is_fish_block ? 1 : 0);
  };
  std::vector<std::optional<Truth>> chosen(truths.size());
  for (std::size_t i = 0; i < truths.size(); ++i) {
    if (!readings[i].empty()) chosen[i] = std::ranges::max(readings[i], {}, likeness);
  }
  return chosen;
}

void show_cited(const Geometry& geometry, const std::vector<int>& constraints, const std::vector<Candidates>& unless,
                Scene& scene) {
  for (const int place : constraints) {
    if (place >= 0 && place < std::ssize(geometry.constraints())) add_once(scene.constraints, place);
  }
  for (const Candidates& outside : unless) scene.give(outside, Role::kUnless);
}

void show_premises(const Position& position, const std::vector<Candidates>& truths,
                   const std::vector<Candidates>& closed, Scene& scene) {
  constexpr std::size_t kMostJoined = 24;  // more lines than this hide the grid
  WideCells system;
  for (const Candidates& entry : closed) {
    scene.give(entry, Role::kClosed);
    system |= cell_set_of(entry);
  }
  scene.system = system.list();

  const std::vector<std::optional<Truth>> readings = read_truths(position, truths);
  const bool is_count = scene.arrows.empty() && closed.empty();
  const bool shows_houses = truths.size() == 1 || (is_count && (is_framed(readings) || !scene.constraints.empty()));
  WideCells cells;
  for (std::size_t i = 0; i < truths.size(); ++i) {
    scene.give(truths[i], Role::kTruth);
    const std::optional<Truth>& truth = readings[i];
    if (truth && truth->is_cell()) {
      cells.insert(truth->index);
    } else if (truth && shows_houses) {
      add_once(scene.base, truth->index);
    } else if (truths[i].size() > 1 && !has_arrow_within(scene, truths[i])) {
      scene.joined.push_back(truths[i]);
    }
  }
  scene.cells = (cells - system).list();
  if (scene.joined.size() > kMostJoined) scene.joined.clear();
}

void show_cover_links(const Step& step, const std::vector<Candidates>& links, Scene& scene) {
  for (Candidates link : links) {
    std::erase_if(link, [&](Candidate each) {
      return !scene.roles.contains(each) && std::ranges::count(step.remove, each) == 0;
    });
    if (!link.empty()) scene.links.push_back(std::move(link));
  }
}

}  // namespace kempe
